from datetime import UTC, datetime

import pytest

from companion.rules import counting, offers
from companion.rules.ending import decided_from, needs_face_up_deal
from companion.rules.errors import Illegal
from tests.support.card_game import CardGame


def test_missed_rounds_count_as_played_and_raise_the_ante_but_do_not_move_the_deal():
    night = CardGame(ante_rises_every=2).round("Ann").bets(Ann="AH").count(3, Ann=12, QD=2)
    assert (night.table.round, night.table.ante, night.dealer) == (5, 3, "Bob")
    assert (night.chips["Ann"], night.table.bets) == (12, {})


def test_a_count_in_mid_hand_lets_the_hand_go_on(night):
    night.bets(Ann="AH", Bob="AH", Cai="AH").deal().horse("Bob", "AH").count(Bob=10, Cai=9)
    with pytest.raises(Illegal, match="already played"):
        night.horse("Cai", "AH")
    with pytest.raises(Illegal, match="fixed since round 1"):
        night.went_out("Ann").correct(1, "Bob")


@pytest.mark.parametrize(
    ("count", "words"),
    [
        ({"Ann": 12}, "2 too many"),
        ({"rounds": 11}, "only 10 more"),
        ({"bought": {"Ann": 15}}, "5 too few"),
        ({"bought": {"Ann": 9}, "Ann": 9}, "borrowed less than nothing"),
        ({"bought": {"Ann": 100_011}, "Ann": 100_011}, "100,000 more at most"),
        ({"rounds": 1, "absent": ["Ann", "Bob", "Cai"]}, "Somebody must have played"),
    ],
)
def test_a_count_that_cannot_be_right_says_why(night, count, words):
    with pytest.raises(Illegal, match=words):
        night.count(**count)


def test_a_count_moves_a_top_up_that_the_wrong_player_has_spent(night):
    night.move("top_up", "Ann", chips=10).move("pay", "Ann", to=night.id("Cai"), chips=20)
    night.count(bought={"Ann": 10, "Bob": 20}, Bob=10)
    assert [player.bought for player in night.table.players] == [10, 20, 10]
    assert night.places == {"Cai": 1, "Ann": 2, "Bob": 2}


def test_chips_bought_in_a_count_can_be_handed_back(night):
    night.count(bought={"Bob": 17}, Bob=17)
    assert offers.usual_hand_back(night.log, night.id("Bob")).chips == 7


def test_nobody_buys_chips_in_the_count_of_an_elimination_game():
    with pytest.raises(Illegal, match="elimination"):
        CardGame(format="elimination").count(bought={"Ann": 12}, Ann=12)


@pytest.mark.parametrize(("absent", "place"), [(["Eve"], 4), ([], 1), (None, 4)])
def test_a_count_says_who_was_absent_or_else_it_is_whoever_sat_out_and_is_unchanged(absent, place):
    night = CardGame("Ann", "Bob", "Cai", "Eve").move("sit_out", "Eve").round("Ann")
    night.count(2, absent=absent, Ann=9, Bob=8, Cai=7, QD=6)
    assert night.places["Eve"] == place
    assert night.moves[-1].get("absent") == (absent and [4])


def test_a_count_asks_about_those_who_have_not_played_yet(night):
    night.move("sit_out", "Cai").round("Ann")
    assert [player.name for player in counting.may_be_absent(night.table)] == ["Cai"]


def test_a_no_show_comes_last_as_soon_as_somebody_has_gone_out():
    night = CardGame("Ann", "Bob", "Cai", "Eve").move("sit_out", "Eve")
    assert night.bets(Ann="AH", Bob="AH", Cai="AH").deal().places["Eve"] == 1
    assert night.went_out("Ann").places == {"Ann": 1, "Bob": 2, "Cai": 2, "Eve": 4}


def test_a_count_can_knock_players_out_and_end_the_game():
    night = CardGame(format="elimination").count(7, Ann=30, Bob=0, Cai=0)
    assert (night.table.final, night.places) == (True, {"Ann": 1, "Bob": 2, "Cai": 2})


def test_closing_makes_a_result_final_until_the_game_is_reopened():
    night = CardGame(rounds=1).round("Ann")
    assert (night.table.final, needs_face_up_deal(night.table)) == (False, True)
    assert night.move("close").move("pay", "Ann", to="AH", chips=1).table.final
    with pytest.raises(Illegal, match="left unclaimed"):
        night.horse("Bob", "QD")
    assert not night.move("change", rounds=2).move("end").table.final


def test_the_wait_for_a_face_up_deal_runs_from_the_move_that_finished_the_game():
    def at_that_hour(seq):
        return datetime(2026, 12, 26, seq, tzinfo=UTC)

    night = CardGame(rounds=1)
    assert decided_from(night.log, at_that_hour) is None
    night.round("Ann").move("pay", "Ann", to=2, chips=1).correct(1, "Bob")
    assert decided_from(night.log, at_that_hour) == at_that_hour(5 + 12)


def test_with_nobody_left_to_take_the_horses_there_is_nothing_to_wait_for():
    night = CardGame(format="elimination", starting_chips=2).bets(Ann="AH", Bob="AH", Cai="AH")
    night.deal().move("abandon")
    assert (night.table.phase, needs_face_up_deal(night.table)) == ("finished", False)


def test_the_hand_in_play_can_be_made_the_last(night):
    night.bets(Ann="AH", Bob="AH", Cai="AH").deal().move("change", rounds=1)
    assert night.went_out("Ann").table.phase == "finished"
