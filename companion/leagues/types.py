"""What is stored of a league: its settings, its games, its past results and its aliases.

Members are not stored. They are worked out from the players' names and the aliases, so no move
has to keep a league up to date.
"""

import datetime as dt
from typing import Any, NamedTuple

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
    """The month in which each season starts, from 1 to 12."""
    rank_by: RankBy = "wins"
    removed_at: dt.datetime | None = None


class Score(NamedTuple):
    name: str
    net: int
    place: int


class PastResult(NamedTuple):
    """The result of a game that was played without the app."""

    date: dt.date
    title: str
    scores: tuple[Score, ...]
    """Each player's score, best first."""
    code: str = ""
    paste: str = ""
    """A code shared by all the results that were added to the league together."""
    pasted_date: dt.date | None = None
    pasted_scores: tuple[Score, ...] | None = None
    """The original scores of an edited result. If unedited, this and `pasted_date` are None."""
    twins: int = 0
    """How many identical games the league already had when this result was pasted.

    Identical means the same date, members and chips. The spreadsheet listed those games as well as
    this result, so this result is a separate game and not a duplicate.
    """
    removed_at: dt.datetime | None = None
    removed_alone: bool = False
    """Whether this result was removed by itself, and not with all the results pasted with it."""

    @classmethod
    def from_stored(cls, *fields: Any, **named_fields: Any) -> "PastResult":
        """Build a result from a database row or a backup, converting each list to a `Score`."""
        result = cls(*fields, **named_fields)
        scores, pasted = result.scores, result.pasted_scores
        return result._replace(
            scores=tuple(map(Score._make, scores)),
            pasted_scores=tuple(map(Score._make, pasted)) if pasted else None,
        )

    def scorecard(self) -> Scorecard:
        """Convert this result to a `Scorecard`, so that a league can add it up with its games."""
        results = {
            name: Result(name, place, net, won=place == 1) for name, net, place in self.scores
        }
        return Scorecard(self.code, self.date, self.title, tuple(results), results)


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
