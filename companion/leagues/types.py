"""What is stored of a league: its settings, its games, its past results and its aliases.

Members are not stored. They are worked out from the players' names and the aliases, so no move
has to keep a league up to date.
"""

import datetime as dt
from typing import Literal, NamedTuple

from companion.rules.fields import LeagueName, Name, Strict, Title, parse
from companion.rules.names import check_visible
from companion.storage.summary import Listing, Result

LEAGUE_CODE_LENGTH = 10
RESULT_CODE_LENGTH = 12
FEWEST_IN_RESULT = 2
MOST_NET = 1_000_000_000_000

RankBy = Literal["wins", "chips"]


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


class LeagueGame(NamedTuple):
    """A game as a league sees it, whether it was played with the app or is a past result."""

    code: str
    date: dt.date
    title: str
    players: tuple[str, ...]
    results: dict[str, Result]
    """The result of each who played, by name and best first. Empty unless the game counts."""
    listing: Listing | None = None
    """None for a past result."""
    repeats: "LeagueGame | None" = None
    """For a past result that does not count, the game that it is a second entry of."""

    @classmethod
    def played(cls, listing: Listing) -> "LeagueGame":
        summary = listing.summary
        counts = summary.got_going and summary.decided
        results = {each.name: each for each in summary.results if counts and each.played}
        return cls(listing.code, listing.date, summary.title, summary.players, results, listing)

    @classmethod
    def past(cls, stored: StoredResult) -> "LeagueGame":
        date, title, scores = stored.result
        results = {name: Result(name, place, net, won=place == 1) for name, net, place in scores}
        return cls(stored.code, date, title, tuple(results), results)

    @property
    def counts(self) -> bool:
        return bool(self.results)

    @property
    def finished(self) -> bool:
        return self.listing is None or self.listing.summary.finished

    @property
    def decided(self) -> bool:
        return self.listing is None or self.listing.summary.decided


class Alias(NamedTuple):
    """The banker's word that a name means a certain member."""

    name: str
    member: str
    game: str = ""
    """The code of the one game or past result that it applies to. Empty if it applies to all."""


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
