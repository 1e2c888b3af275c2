"""Which phone may bet for whom, and what each screen is told when that changes."""

import pytest

from companion.game.seating import Seating
from companion.rules.errors import Illegal
from tests.support.card_game import CardGame


@pytest.fixture
def night():
    return CardGame("Ann", "Bob", "Cai", "Dee")


@pytest.fixture
def seating(night):
    """Bob has bet from the red phone."""
    seating = Seating(open=True).claim(night.log, "red", 2)
    night.bets(Bob="QD")
    return seating


def test_leaving_frees_the_seat_and_the_phone(night, seating):
    with pytest.raises(Illegal, match="somebody else"):
        seating.claim(night.log, "red", 4)
    log = night.move("leave", "Bob").log
    assert (seating.just_freed(log), seating.lost_seat(log, "red")) == ([2], 2)
    dees = seating.claim(log, "red", 4)
    assert (dees.seat_of(log, "red"), dees.lost_seat(log, "red")) == (4, None)


def test_a_seat_stays_free_when_its_player_comes_back_but_not_if_the_leaving_is_undone(
    night, seating
):
    night.move("leave", "Bob").move("come_back", "Bob")
    assert seating.seat_status(night.log, "blue", 2) == "free"
    assert seating.claim(night.log, "blue", 2).seat_of(night.log, "blue") == 2
    assert seating.seat_of(night.move("undo").move("undo").log, "red") == 2


def test_a_freed_seat_is_news_until_the_next_move_and_to_its_phone_until_it_is_taken(
    night, seating
):
    freed = seating.free(night.log, 2)
    assert (freed.held(night.log), freed.just_freed(night.log)) == ({}, [2])
    log = night.bets(Ann="AH").log
    assert (freed.just_freed(log), freed.lost_seat(log, "red")) == ([], 2)
    assert freed.claim(log, "blue", 2).lost_seat(log, "red") is None
