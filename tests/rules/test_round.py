import pytest

from companion.rules import hand
from companion.rules.errors import Illegal
from companion.rules.standings import unclaimed
from tests.support.card_game import CardGame


def test_a_horse_pays_whoever_plays_it_and_an_unplayed_one_carries_over(night):
    night.bets(Ann="KC", Bob="JS", Cai="JS").deal().horse("Ann", "JS").went_out("Bob")
    assert night.chips == {"Ann": 10, "Bob": 11, "Cai": 8}
    assert night.horses == {"AH": 0, "KC": 1, "QD": 0, "JS": 0}
    night.round("Bob", backing="KC", KC="Cai")
    assert night.chips["Cai"] == 8 - 2 + 4


def test_a_bet_shows_at_once_and_can_change_until_the_deal(night):
    night.bets(Ann="AH")
    assert (night.chips["Ann"], night.centre, night.horses["AH"]) == (8, 1, 1)
    night.bets(Ann="KC")
    assert (night.chips["Ann"], night.horses["AH"], night.horses["KC"]) == (8, 0, 1)
    night.move("sit_out", "Ann")
    assert (night.chips["Ann"], night.centre) == (10, 0)


def test_the_deal_waits_for_everyone_and_for_two_bets(night):
    night.bets(Ann="AH")
    with pytest.raises(Illegal, match="Bob, Cai"):
        night.deal()
    night.move("sit_out", "Bob").move("sit_out", "Cai")
    with pytest.raises(Illegal, match="two players"):
        night.deal()


def test_the_deal_passes_left_and_skips_those_sitting_out():
    night = CardGame("Ann", "Bob", "Cai", "Dev", first_dealer=4)
    assert night.dealer == "Dev"
    night.round("Ann").move("sit_out", "Ann")
    assert night.dealer == "Bob"
    night.bets(Bob="AH", Cai="AH", Dev="AH").deal()
    assert hand.leader(night.table).name == "Cai"
    assert night.went_out("Bob").dealer == "Cai"


def test_a_horse_is_played_once_and_only_by_somebody_in_the_round(night):
    night.bets(Ann="AH", Bob="AH").move("sit_out", "Cai").deal().horse("Ann", "KC")
    with pytest.raises(Illegal, match="Ann has already played the King of clubs"):
        night.horse("Bob", "KC")
    with pytest.raises(Illegal, match="Cai was not dealt"):
        night.horse("Cai", "AH")
    with pytest.raises(Illegal, match="not one of the horses"):
        night.horse("Ann", "AS")


def test_the_last_chip_pays_the_ante_and_can_win_everything():
    night = CardGame(starting_chips=3).round("Bob")
    night.bets(Ann="AH", Bob="AH", Cai="AH").deal()
    assert (night.centre, night.horses["AH"], night.status["Ann"]) == (3, 1, "in")
    night.horse("Ann", "QD").horse("Ann", "AH").went_out("Ann")
    assert night.chips == {"Ann": 7, "Bob": 2, "Cai": 0}
    assert night.status["Cai"] == "broke"
    with pytest.raises(Illegal, match="Cai has no chips"):
        night.bets(Cai="AH")


def test_the_agreed_rounds_finish_the_game_and_a_tie_shares_the_place():
    night = CardGame(rounds=2).round("Ann").round("Bob")
    assert (night.table.phase, night.dealer) == ("finished", None)
    assert night.places == {"Ann": 1, "Bob": 1, "Cai": 3}


def test_elimination_ranks_by_who_lasted_longest():
    night = CardGame(format="elimination", starting_chips=2)
    night.round("Ann", QD="Bob")
    assert night.status == {"Ann": "in", "Bob": "in", "Cai": "out"}
    night.round("Ann").round("Ann")
    assert night.table.phase == "finished"
    assert night.places == {"Ann": 1, "Bob": 2, "Cai": 3}


def test_ending_early_hands_back_the_bets(night):
    night.bets(Ann="AH").move("end")
    assert night.chips == {"Ann": 10, "Bob": 10, "Cai": 10}


def test_leftover_chips_go_by_a_face_up_deal():
    night = CardGame(rounds=1).round("Ann")
    assert (unclaimed(night.table), night.table.final) == (3, False)
    night.horse("Bob", "QD")
    assert night.places == {"Ann": 1, "Bob": 1, "Cai": 3}
    with pytest.raises(Illegal, match="no chips left"):
        night.horse("Cai", "QD")


def test_undo_reopens_a_finished_game_and_a_new_move_empties_redo():
    night = CardGame(rounds=1).round("Ann").move("undo")
    assert night.table.phase == "playing"
    assert night.move("redo").chips["Ann"] == 11
    night.move("undo").went_out("Bob")
    with pytest.raises(Illegal, match="nothing to redo"):
        night.move("redo")
    assert (night.chips["Bob"], night.log.version) == (11, 9)
