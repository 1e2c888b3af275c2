"""A game's date is stored with it, so it does not move with the clock or the time zone."""

from datetime import date, datetime

import pytest

from companion.storage.dates import date_of_evening
from companion.web.common.services import Services


@pytest.mark.parametrize(("hour", "day"), [(0, 26), (4, 26), (5, 27), (23, 27)])
def test_a_game_started_before_five_belongs_to_the_day_before(hour, day):
    assert date_of_evening(datetime(2026, 12, 27, hour, 59).astimezone()) == date(2026, 12, day)


def test_a_corrected_date_reaches_the_games_screens_its_list_and_its_record(app, banker, night):
    games = Services.of(app).games
    before = games.find(banker.host(night))
    games.set_date(before, date(2001, 2, 3))
    after = games.find(before.code)
    assert after.revision > before.revision
    assert {after.date, games.listings()[0].date, games.record(after).date} == {date(2001, 2, 3)}
