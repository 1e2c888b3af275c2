"""What is stored of a league: its settings, its games, its past results and its aliases.

Members are not stored. They are worked out from the players' names and the aliases, so no move
has to keep a league up to date.
"""

import datetime as dt
from typing import NamedTuple

from companion.evening.scorecard import Scorecard
from companion.evening.standings import RankBy
from companion.rules.fields import LeagueName, Name, Strict, Title, parse
from companion.rules.names import check_visible
from companion.storage.summary import Result

LEAGUE_CODE_LENGTH = 10
RESULT_CODE_LENGTH = 12
FEWEST_IN_RESULT = 2
MOST_NET = 1_000_000_000_000


class League(NamedTuple):
    id: int
    code: str
    name: str
    season_starts: int = 1
    """The month, from 1 to 12."""
    rank_by: RankBy = "wins"
    removed_at: dt.datetime | None = None


class Score(NamedTuple):
    name: str
    net: int
    place: int


class PastResult(NamedTuple):
    """The result of a game that was not played with the app."""

    date: dt.date
    title: str
    scores: tuple[Score, ...]
    """Best first."""


class StoredResult(NamedTuple):
    code: str
    paste: str
    """A code that it shares with the results that were added with it."""
    result: PastResult
    removed_at: dt.datetime | None = None

    def scorecard(self) -> Scorecard:
        """Return the result in the form in which a league adds it up."""
        date, title, scores = self.result
        results = {name: Result(name, place, net, won=place == 1) for name, net, place in scores}
        return Scorecard(self.code, date, title, tuple(results), results)


class _LeagueNaming(Strict):
    name: LeagueName


class _MemberNaming(Strict):
    name: Name


class _Titling(Strict):
    title: Title


def parse_league_name(data: object) -> str:
    """Return the league's name from a form's fields or the body of an API request."""
    name = parse(_LeagueNaming.model_validate, data).name
    check_visible(name)
    return name


def parse_member_name(typed: str) -> str:
    """Return a member's name, which has the same limits as a player's."""
    name = parse(_MemberNaming.model_validate, {"name": typed}).name
    check_visible(name)
    return name


def parse_title(typed: str) -> str:
    """Return a past result's title, which has the same limits as a game's."""
    return parse(_Titling.model_validate, {"title": typed}).title
