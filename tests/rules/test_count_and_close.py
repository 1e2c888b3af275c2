import pytest

from companion.rules.errors import Illegal
from companion.rules.standings import undecided_since
from tests.support.evening import Evening


def test_missed_rounds_count_as_played_and_raise_the_ante_but_do_not_move_the_deal():
    night = Evening(ante_rises_every=2).round("Ann").bets(Ann="AH").count(3, Ann=12, QD=2)
    assert (night.table.round, night.table.ante, night.dealer) == (5, 3, "Bob")
    assert (night.chips["Ann"], night.table.bets) == (12, {})


def test_a_count_in_mid_hand_lets_the_hand_go_on(night):
    night.bets(Ann="AH", Bob="AH", Cai="AH").deal().horse("Bob", "AH").count(Bob=10, Cai=9)
    with pytest.raises(Illegal, match="already played"):
        night.horse("Cai", "AH")
    with pytest.raises(Illegal, match="counted up since round 1"):
        night.went_out("Ann").correct(1, "Bob")


@pytest.mark.parametrize(
    ("count", "words"), [({"Ann": 12}, "2 too many"), ({"rounds": 11}, "only 10 more")]
)
def test_a_count_that_cannot_be_right_says_why(night, count, words):
    with pytest.raises(Illegal, match=words):
        night.count(**count)


def test_a_count_can_knock_players_out_and_end_the_game():
    night = Evening(format="elimination").count(7, Ann=30, Bob=0, Cai=0)
    assert (night.table.final, night.places) == (True, {"Ann": 1, "Bob": 2, "Cai": 2})


def test_closing_makes_a_result_final_until_the_game_is_reopened():
    night = Evening(rounds=1).round("Ann")
    assert (night.table.final, undecided_since(night.log)) == (False, 5)
    assert night.move("close").move("pay", "Ann", to="AH", chips=1).table.final
    with pytest.raises(Illegal, match="left unclaimed"):
        night.horse("Bob", "QD")
    assert not night.move("change", rounds=2).move("end").table.final


def test_with_nobody_left_to_take_the_horses_there_is_nothing_to_wait_for():
    night = Evening(format="elimination", starting_chips=2).bets(Ann="AH", Bob="AH", Cai="AH")
    night.deal().move("abandon")
    assert (night.table.phase, undecided_since(night.log)) == ("finished", None)


def test_the_hand_in_play_can_be_made_the_last(night):
    night.bets(Ann="AH", Bob="AH", Cai="AH").deal().move("change", rounds=1)
    assert night.went_out("Ann").table.phase == "finished"
