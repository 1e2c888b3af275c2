import pytest

from companion.rules import moves, offers
from companion.rules.correct import LaterMoveConflict
from companion.rules.errors import Illegal
from tests.support.card_game import CardGame


def test_a_corrected_night_is_the_night_as_it_should_have_been_entered(night):
    night.round("Ann").round("Bob", QD="Cai").round("Cai").bets(Ann="AH")
    night.correct(1, "Bob", QD="Ann")
    right = CardGame().round("Bob", QD="Ann").round("Bob", QD="Cai").round("Cai").bets(Ann="AH")
    assert night.table == right.table


def test_a_correction_is_one_step_for_undo_and_a_later_one_builds_on_it(night):
    night.round("Ann").round("Ann").correct(1, "Bob")
    once = night.chips
    assert night.correct(2, "Cai").chips == {"Ann": 6, "Bob": 9, "Cai": 9}
    assert night.move("undo").chips == once
    assert night.move("undo").chips == {"Ann": 12, "Bob": 6, "Cai": 6}


def test_correcting_a_round_to_what_it_was_moves_no_chip(night):
    before = night.round("Ann", QD="Bob").round("Cai").table
    assert night.correct(1, "Ann", QD="Bob").table == before


def test_a_player_who_has_left_keeps_their_part_in_the_round():
    night = CardGame("Ann", "Bob", "Cai", "Dev").round("Ann").move("leave", "Dev").round("Bob")
    assert night.correct(1, "Dev").chips["Dev"] == 12


def test_restated_bets_sit_everyone_else_out(night):
    night.round("Ann").correct(1, "Ann", bets={"Ann": "AH", "Bob": "KC"})
    assert night.chips == {"Ann": 10, "Bob": 8, "Cai": 10}
    assert night.horses == {"AH": 1, "KC": 1, "QD": 0, "JS": 0}


def test_a_player_who_turns_out_to_have_had_chips_sat_the_next_round_out():
    night = CardGame(starting_chips=4).round("Ann").round("Bob").round("Ann")
    assert night.correct(1, "Ann", QD="Cai").chips["Cai"] == 3


def test_a_correction_that_takes_somebody_out_of_a_later_round_names_it():
    night = CardGame(starting_chips=2).round("Ann", QD="Bob").round("Ann")
    with pytest.raises(LaterMoveConflict, match=r"round 2\. Ann would have had no chips"):
        night.correct(1, "Cai", QD="Bob")


def test_a_face_up_horse_that_is_now_empty_is_dropped():
    night = CardGame(rounds=1).round("Ann").horse("Bob", "QD").correct(1, "Ann", QD="Cai")
    assert night.chips == {"Ann": 11, "Bob": 8, "Cai": 11}


def test_horses_are_named_as_they_were_in_that_round(night):
    night.round("Ann").move("change", horses=["KH", "KC", "KD", "KS"])
    with pytest.raises(Illegal, match="not one of the horses"):
        night.correct(1, "Ann", KD="Bob")
    assert night.correct(1, "Ann", QD="Bob").horses["KD"] == 0


def test_only_a_completed_round_can_be_corrected(night):
    night.bets(Ann="AH", Bob="AH", Cai="AH").deal()
    with pytest.raises(Illegal, match="not been completed"):
        night.correct(1, "Ann")


def test_a_missed_horse_is_added_to_those_already_entered(night):
    night.round("Ann", AH="Bob")
    missed = offers.missed_horse(night.log, 1, moves.Horse(player=3, horse="QD"))
    assert (missed.round, missed.winner, missed.horses) == (1, 1, {"AH": 2, "QD": 3})
    with pytest.raises(Illegal, match="already played"):
        offers.missed_horse(night.log, 1, moves.Horse(player=3, horse="AH"))


def test_a_game_cannot_be_settled_again_without_limit(night, monkeypatch):
    monkeypatch.setattr("companion.rules.log.MOST_STEPS", 20)
    night.round("Ann").round("Ann").correct(1, "Bob")
    with pytest.raises(LaterMoveConflict, match="too often"):
        night.correct(1, "Cai")
