"""The stretch of time that a league's table covers: all time, one season or one evening."""

import datetime as dt
from collections.abc import Iterable
from typing import Any, NamedTuple

from companion.evening.scorecard import Scorecard
from companion.wording import words

_EVENINGS_OFFERED = 6


class Period(NamedTuple):
    """The time that a table covers: a season (`year`), an evening (`date`), or else all time."""

    season_starts: int
    year: int | None = None
    """The year in which the season starts, or None if the period is not a season."""
    date: dt.date | None = None

    @property
    def label(self) -> str:
        if self.date:
            return words.date(self.date)
        if self.year is None:
            return "All time"
        if self.season_starts == 1:
            return str(self.year)
        return f"{self.year}–{(self.year + 1) % 100:02}"

    @property
    def query(self) -> dict[str, Any]:
        """The URL query arguments that select this period."""
        if self.date:
            return {"date": self.date.isoformat()}
        return {"year": str(self.year)} if self.year else {}

    def includes(self, day: dt.date) -> bool:
        if self.date:
            return day == self.date
        return self.year is None or self.year == self.season_of(day)

    def season_of(self, day: dt.date) -> int:
        return day.year if day.month >= self.season_starts else day.year - 1

    def games_in(self, games: Iterable[Scorecard]) -> list[Scorecard]:
        return [game for game in games if self.includes(game.date)]


class Choices(NamedTuple):
    """The periods that a page offers, each latest first."""

    seasons: list[Period]
    """The seasons on offer, starting with "all time"."""
    evenings: list[Period]


def choices(shown: Period, games: Iterable[Scorecard]) -> Choices:
    """Return the periods that a league's page offers while it is showing `shown`.

    They are all time, every season with a game that counts, and the latest evenings in the season
    being shown.
    """
    all_time = Period(shown.season_starts)
    dates = sorted({game.date for game in games if game.counts}, reverse=True)
    years = dict.fromkeys(shown.season_of(day) for day in dates)
    season = all_time._replace(year=shown.season_of(shown.date)) if shown.date else shown
    evenings = [day for day in dates if season.includes(day)][:_EVENINGS_OFFERED]
    return Choices(
        seasons=[all_time, *(all_time._replace(year=year) for year in years)],
        evenings=[all_time._replace(date=day) for day in evenings],
    )
