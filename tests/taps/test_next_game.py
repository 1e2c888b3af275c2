import pytest

from companion.taps.next_game import judge_start
from tests.support.evening import Evening

STATES = {
    "fresh": Evening(rounds=1),
    "bets": Evening(rounds=1).bets(Ann="AH").move("sit_out", "Bob"),
    "deal undone": Evening(rounds=1).bets(Ann="AH", Bob="AH", Cai="AH").deal().move("undo"),
    "paid": Evening(rounds=1).move("pay", "Ann", to=2, chips=1),
    "dealt": Evening(rounds=1).bets(Ann="AH", Bob="AH", Cai="AH").deal(),
    "over": Evening(rounds=1).round("Ann"),
}


@pytest.mark.parametrize(
    ("state", "sent_again", "changed"),
    [
        ("fresh", "open", "replace"),
        ("bets", "open", "replace"),
        ("deal undone", "open", "replace"),
        ("paid", "open", "under way"),
        ("dealt", "open", "under way"),
        ("over", "start", "start"),
    ],
)
def test_what_start_does_about_an_earlier_game(state, sent_again, changed):
    earlier = STATES[state].log
    assert judge_start(earlier.setup, earlier, same_league=True) == sent_again
    assert judge_start(earlier.setup, earlier, same_league=False) == changed
    assert judge_start(Evening(rounds=5).log.setup, earlier, same_league=True) == changed


@pytest.mark.parametrize(
    ("names", "outcome"),
    [
        ("ANN Bob Cai Zed", "replace"),
        ("Ann Bob Cai Dev Eve Fay Gus Hal", "replace"),
        ("Ann Bob Yuri Zed", "start"),
    ],
)
def test_a_game_is_replaced_only_if_most_of_its_players_stay(names, outcome):
    earlier = Evening("Ann", "Bob", "Cai", "Dev").log
    assert judge_start(Evening(*names.split()).log.setup, earlier, same_league=True) == outcome
