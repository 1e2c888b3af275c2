"""The leagues as `backup.json` holds them, in this version of the backup and in version 1."""

import datetime as dt
from collections.abc import Iterable
from typing import Annotated

from pydantic import FailFast, Field, StrictBool, StrictInt, StringConstraints, field_validator

from companion import codes
from companion.leagues.types import (
    FEWEST_IN_RESULT,
    LEAGUE_CODE_LENGTH,
    MOST_NET,
    RESULT_CODE_LENGTH,
    Alias,
    GameCode,
    PastResult,
    RankBy,
    Score,
    StoredResult,
)
from companion.rules.fields import MOST_IN_GAME, LeagueName, Name, Strict, Title, whole
from companion.rules.log import GameLog
from companion.storage.migrations.released_members import ReleasedGame, as_aliases
from companion.storage.types import Record

_LeagueCode = Annotated[
    str, StringConstraints(pattern=f"^[{codes.ALPHABET}]{{{LEAGUE_CODE_LENGTH}}}$")
]
_ResultCode = Annotated[
    str, StringConstraints(pattern=f"^[{codes.ALPHABET}]{{{RESULT_CODE_LENGTH}}}$")
]
_Score = tuple[
    Name,
    Annotated[int, whole("Net chips", -MOST_NET, MOST_NET)],
    Annotated[int, whole("A place", 1, MOST_IN_GAME)],
]
_MemberId = Annotated[str, StringConstraints(pattern="^[0-9a-f]{10}$")]


class SavedAlias(Strict):
    name: Name
    member: Name
    game: GameCode | _ResultCode | None = None

    @classmethod
    def of(cls, alias: Alias) -> "SavedAlias":
        return cls(name=alias.name, member=alias.member, game=alias.game or None)


class SavedResult(Strict):
    code: _ResultCode
    paste: _ResultCode
    date: dt.date
    title: Title = ""
    scores: Annotated[
        tuple[_Score, ...], FailFast(), Field(min_length=FEWEST_IN_RESULT, max_length=MOST_IN_GAME)
    ]
    removed: StrictBool = False

    @field_validator("scores")
    @classmethod
    def _names_differ(cls, scores: tuple[_Score, ...]) -> tuple[_Score, ...]:
        if len({name for name, _, _ in scores}) < len(scores):
            raise ValueError("A past result has one name twice.")
        return scores

    @classmethod
    def of(cls, stored: StoredResult) -> "SavedResult":
        result = stored.result._asdict()
        return cls(code=stored.code, paste=stored.paste, removed=stored.removed, **result)

    def as_stored(self) -> StoredResult:
        result = PastResult(self.date, self.title, tuple(Score(*score) for score in self.scores))
        return StoredResult(self.code, self.paste, result, self.removed)


class SavedLeague(Strict):
    code: _LeagueCode
    name: LeagueName
    games: Annotated[tuple[GameCode, ...], FailFast()]
    """Removed games are listed too."""
    aliases: Annotated[tuple[SavedAlias, ...], FailFast()]
    results: Annotated[tuple[SavedResult, ...], FailFast()] = ()
    season_starts: Annotated[int, whole("The month in which a season starts", 1, 12)] = 1
    rank_by: RankBy = "wins"


class Version2Leagues(Strict):
    leagues: Annotated[list[SavedLeague], FailFast()]


class UpgradedLeague(SavedLeague):
    """A league from a version 1 backup, whose ties and mergers have been turned into aliases."""

    players: dict[str, tuple[str, ...]]
    """The names in each game, under its code. They serve to match its members with those here."""


class _Tie(Strict):
    name: Name
    member: _MemberId
    split_to: _MemberId | None = None
    joined: StrictInt = 0


class _Merger(Strict):
    member: _MemberId
    name: Name
    into: _MemberId
    into_name: Name


class Version1League(Strict):
    code: _LeagueCode
    name: LeagueName
    games: Annotated[dict[GameCode, Annotated[dict[int, _Tie], FailFast()]], FailFast()]
    mergers: Annotated[tuple[_Merger, ...], FailFast()]

    def upgraded(self, backup_games: Iterable[tuple[Record, bool]]) -> UpgradedLeague:
        """Return it as version 2 has it, given each game's record and whether it is removed."""
        games = []
        for record, removed in sorted(backup_games, key=lambda game: game[0].started):
            if record.code in self.games:
                log = GameLog.begin(record.setup).replay(move for _, move in record.moves)
                ties = {player: dict(tie) for player, tie in self.games[record.code].items()}
                games.append(ReleasedGame.of(record.code, removed, log, ties))
        aliases = as_aliases(games, [dict(merger) for merger in self.mergers])
        return UpgradedLeague(
            code=self.code,
            name=self.name,
            games=tuple(game.code for game in games),
            aliases=tuple(SavedAlias.of(Alias(*alias)) for alias in aliases),
            players={game.code: tuple(game.players.values()) for game in games},
        )


class Version1Leagues(Strict):
    leagues: Annotated[list[Version1League], FailFast()]
