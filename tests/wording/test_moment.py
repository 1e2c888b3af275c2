from companion.wording.news import moment
from tests.support.card_game import CardGame


def test_each_rounds_winner_is_cheered_and_the_last_round_is_announced():
    night = CardGame(rounds=3)
    assert moment(night.round("Bob").log) == (2, "wins round 1", "and takes 3 chips.")
    assert moment(night.round("Ann").log).detail == "and takes 3 chips. Last round next!"
    assert moment(night.round("Cai").log).wins == "wins the last round"


def test_the_next_move_is_no_moment(night):
    assert moment(night.round("Bob").bets(Ann="AH").log) is None
