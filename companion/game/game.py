"""A game as its screens know it: the log of moves, and what is kept beside the log."""

import datetime
from typing import NamedTuple

from companion.game.seating import Seating
from companion.rules.log import GameLog
from companion.rules.table import Table


class GameMeta(NamedTuple):
    """What a game's screens show that is not in its log."""

    amendments: int = -1
    """How many times any of this has changed. It is -1 until it has been read from storage."""
    removed: bool = False
    successor: str | None = None
    """The code of the game that "Play again" led to."""
    seating: Seating = Seating()
    date: datetime.date = datetime.date.min
    """The day on which it was played."""


class Game(NamedTuple):
    id: int
    code: str
    started: datetime.datetime
    log: GameLog
    meta: GameMeta = GameMeta()
    decided: bool = False
    """Whether its result was decided when it was read from storage."""

    @property
    def table(self) -> Table:
        return self.log.table

    @property
    def date(self) -> datetime.date:
        return self.meta.date

    @property
    def revision(self) -> int:
        """A number that rises whenever the game's screens should change."""
        changes = self.log.version + self.meta.amendments
        # Time alone can decide a game, so there is room for one more rise between two changes.
        return 2 * changes + 1 if self.decided else 2 * changes

    def with_log(self, log: GameLog) -> "Game":
        return self._replace(log=log)

    def with_seating(self, seating: Seating) -> "Game":
        if seating == self.meta.seating:
            return self
        meta = self.meta._replace(seating=seating, amendments=self.meta.amendments + 1)
        return self._replace(meta=meta)
