"""Reading the leagues in a version 1 backup, which identified members by id and had no aliases."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import FailFast, StrictInt, StringConstraints

from companion.backup.contents import SavedGame
from companion.backup.manifest import GameCode, LeagueCode, SavedAlias, SavedLeague
from companion.rules.fields import LeagueName, Name, Strict
from companion.storage.migrations.released_members import ReleasedGame, as_aliases

_MemberId = Annotated[str, StringConstraints(pattern="^[0-9a-f]{10}$")]


class _Tie(Strict):
    name: Name
    member: _MemberId
    split_to: _MemberId | None = None
    joined: StrictInt = 0


class _Merger(Strict):
    member: _MemberId
    name: Name
    into: _MemberId


class Version1League(Strict):
    code: LeagueCode
    name: LeagueName
    games: Annotated[dict[GameCode, Annotated[dict[int, _Tie], FailFast()]], FailFast()]
    mergers: Annotated[tuple[_Merger, ...], FailFast()]

    def upgraded(self, backup_games: Iterable[SavedGame]) -> SavedLeague:
        """Return the league in the current format, with aliases so members keep their games."""
        games = []
        for record, details in sorted(backup_games, key=lambda game: game.record.started):
            if record.code in self.games:
                ties = {player: dict(tie) for player, tie in self.games[record.code].items()}
                removed = details.removed_at is not None
                games.append(ReleasedGame.of(record.code, removed, record.replay(), ties))
        aliases = [
            SavedAlias(name=name, member=member, game=game)
            for name, member, game in as_aliases(games, [dict(each) for each in self.mergers])
        ]
        codes = tuple(game.code for game in games)
        return SavedLeague(code=self.code, name=self.name, games=codes, aliases=tuple(aliases))
