"""A stored game in its three sizes: ready to play, summed up for lists, and in full."""

from datetime import datetime
from typing import NamedTuple

from pydantic import BaseModel

from companion.rules.ending import undecided_since
from companion.rules.moves import Move
from companion.rules.night import Night
from companion.rules.seating import Seating
from companion.rules.setup import Setup
from companion.rules.standings import standings
from companion.rules.table import Table


class Beside(NamedTuple):
    """What a game's screens show that is no part of its log."""

    amended: int = -1
    removed: bool = False
    successor: str | None = None
    seating: Seating = Seating()


class Game(NamedTuple):
    id: int
    code: str
    started: datetime
    night: Night
    beside: Beside = Beside()

    @property
    def stamp(self) -> int:
        """Rises whenever the game's screens should change."""
        return self.night.version + self.beside.amended

    def seated(self, seating: Seating) -> "Game":
        if seating == self.beside.seating:
            return self
        beside = self.beside._replace(seating=seating, amended=self.beside.amended + 1)
        return self._replace(beside=beside)

    @property
    def table(self) -> Table:
        return self.night.table


class Result(NamedTuple):
    name: str
    net: int
    won: bool


class Summary(BaseModel, frozen=True):
    """It leaves out the chips of a game in progress, so most moves need not rewrite it."""

    title: str
    players: tuple[str, ...]
    rounds_played: int
    rounds: int | None
    """None in elimination."""
    results: tuple[Result, ...]
    """Best first; empty until the game is finished."""
    undecided_since: int | None = None
    """The move that finished it, while a face-up deal could still change the results."""

    @classmethod
    def of(cls, night: Night) -> "Summary":
        table = night.table
        rows = standings(table) if table.phase == "finished" else []
        return cls(
            title=table.terms.title,
            players=tuple(player.name for player in table.players),
            rounds_played=table.rounds_played,
            rounds=table.terms.rounds if table.terms.format == "rounds" else None,
            results=tuple(Result(row.player.name, row.net, row.place == 1) for row in rows),
            undecided_since=undecided_since(night),
        )


class Listing(NamedTuple):
    code: str
    started: datetime
    removed: bool
    summary: Summary


class Record(NamedTuple):
    code: str
    started: datetime
    setup: Setup
    moves: list[tuple[datetime, Move]]
