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
    """The month, from 1 to 12."""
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
    """A code that it shares with the results that were added with it."""
    pasted_date: dt.date | None = None
    pasted_scores: tuple[Score, ...] | None = None
    """The scores as they were first pasted. This and `pasted_date` are None until an edit."""
    twins: int = 0
    """How many games with the same date, members and chips the league had when this was added.

    The paste listed those games as well as this one, so this one is not a repeat of them.
    """
    removed_at: dt.datetime | None = None
    removed_alone: bool = False
    """Whether it was removed by itself, and not as part of its whole paste."""

    @classmethod
    def from_stored(cls, *fields: Any, **named_fields: Any) -> "PastResult":
        """Return a result from the database or a backup, where each score is a plain list."""
        result = cls(*fields, **named_fields)
        scores, pasted = result.scores, result.pasted_scores
        return result._replace(
            scores=tuple(map(Score._make, scores)),
            pasted_scores=tuple(map(Score._make, pasted)) if pasted else None,
        )

    def scorecard(self) -> Scorecard:
        """Return the result in the form in which a league adds it up."""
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
