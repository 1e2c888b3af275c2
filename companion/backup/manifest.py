"""The format of `backup.json`: the leagues, and the details that a game's record leaves out."""

import datetime as dt
from typing import Annotated, Literal

from pydantic import (
    AfterValidator,
    AliasChoices,
    AwareDatetime,
    BeforeValidator,
    FailFast,
    Field,
    StrictBool,
    StrictInt,
    StringConstraints,
    field_validator,
)

from companion import codes
from companion.evening.standings import RankBy
from companion.game.silks import EVERY_SET
from companion.leagues.types import (
    FEWEST_IN_RESULT,
    LEAGUE_CODE_LENGTH,
    MOST_NET,
    RESULT_CODE_LENGTH,
    PastResult,
)
from companion.rules.fields import MOST_IN_GAME, LeagueName, Name, Strict, Title, whole
from companion.storage.payments import RecordedPayment

VERSION = 4
"""The format version of new backups. Every earlier version can still be read."""

_LONG_AGO = dt.datetime(1970, 1, 1, tzinfo=dt.UTC)


def _code(length: int) -> StringConstraints:
    return StringConstraints(pattern=codes.pattern(length))


def _as_a_time(removed: object) -> object:
    """Convert `removed` to a time or None. In backup versions 1 and 2, it is a boolean."""
    if isinstance(removed, bool):
        return _LONG_AGO if removed else None
    return removed


def _names_differ(scores: tuple[tuple[str, int, int], ...]) -> tuple[tuple[str, int, int], ...]:
    if len({name for name, _, _ in scores}) < len(scores):
        raise ValueError("A past result has one name twice.")
    return scores


GameCode = Annotated[str, _code(codes.CODE_LENGTH)]
LeagueCode = Annotated[str, _code(LEAGUE_CODE_LENGTH)]
_ResultCode = Annotated[str, _code(RESULT_CODE_LENGTH)]
_RemovedAt = Annotated[
    AwareDatetime | None,
    BeforeValidator(_as_a_time),
    Field(validation_alias=AliasChoices("removed_at", "removed")),
]
_MoveNumbers = Annotated[tuple[StrictInt, ...], FailFast()]
_Score = tuple[
    Name,
    Annotated[int, whole("Net chips", -MOST_NET, MOST_NET)],
    Annotated[int, whole("A place", 1, MOST_IN_GAME)],
]
_Scores = Annotated[
    tuple[_Score, ...],
    Field(min_length=FEWEST_IN_RESULT, max_length=MOST_IN_GAME, fail_fast=True),
    AfterValidator(_names_differ),
]


class GameDetails(Strict):
    code: GameCode
    removed_at: _RemovedAt = None
    successor: GameCode | None = None
    phones_bet: StrictBool = False
    by_phone: _MoveNumbers = ()
    """The numbers of the moves that a player made on their own phone. The rest are the banker's."""
    same_tap: _MoveNumbers = ()
    """The numbers of the moves that came from the same tap as the move before."""
    aliases: Annotated[tuple[tuple[Name, Name], ...], FailFast()] = ()
    """The aliases that apply only to this game, as pairs of (name, person whom it means)."""
    silks: Annotated[tuple[StrictInt, ...], FailFast()] = EVERY_SET
    payments: Annotated[tuple[RecordedPayment, ...], FailFast()] = ()

    @field_validator("silks")
    @classmethod
    def _every_set_once(cls, silks: tuple[int, ...]) -> tuple[int, ...]:
        if tuple(sorted(silks)) != EVERY_SET:
            raise ValueError("A game’s silks must have each set once.")
        return silks


class SavedAlias(Strict):
    name: Name
    member: Name
    game: GameCode | _ResultCode | Literal[""] = ""
    """The code of the past result that the alias is limited to, or "" if it is not limited.

    Before backup version 4, this could also be the code of a game.
    """


class SavedResult(Strict):
    """A `PastResult` as a backup stores it, with each field validated."""

    code: _ResultCode
    paste: _ResultCode
    date: dt.date
    title: Title = ""
    scores: _Scores
    pasted_date: dt.date | None = None
    pasted_scores: _Scores | None = None
    twins: Annotated[int, whole("A result’s twins", 0, MOST_NET)] = 0
    removed_at: _RemovedAt = None
    removed_alone: StrictBool = False

    @classmethod
    def of(cls, result: PastResult) -> "SavedResult":
        return cls(**result._asdict())

    def as_stored(self) -> PastResult:
        return PastResult.from_stored(**dict(self))


class SavedLeague(Strict):
    code: LeagueCode
    name: LeagueName
    games: Annotated[tuple[GameCode, ...], FailFast()]
    """The codes of the league's games, including removed ones."""
    aliases: Annotated[tuple[SavedAlias, ...], FailFast()]
    results: Annotated[tuple[SavedResult, ...], FailFast()] = ()
    season_starts: Annotated[int, whole("The month in which a season starts", 1, 12)] = 1
    rank_by: RankBy = "wins"
    removed_at: _RemovedAt = None


class Manifest(Strict):
    format: Literal["newmarket-backup"]
    version: Annotated[int, whole("The version", 1, VERSION)]
    games: Annotated[tuple[GameDetails, ...], FailFast()]
    leagues: list[object]
    """The leagues. From version 2 on, each has the form of a `SavedLeague`."""
