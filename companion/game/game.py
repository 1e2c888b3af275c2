"""A game as its screens know it: the log of moves, and what is kept beside the log."""

import datetime as dt
from typing import NamedTuple

from companion.game.seating import Seating
from companion.rules.log import GameLog
from companion.rules.table import Table


class Game(NamedTuple):
    id: int
    code: str
    started: dt.datetime
    log: GameLog
    date: dt.date = dt.date.min
    """The day on which it was played. Unlike `started`, the banker can correct it."""
    removed: bool = False
    successor: str | None = None
    """The code of the newest game after this one in its chain that has not been removed."""
    seating: Seating = Seating()
    amendments: int = -1
    """How often the four fields above, or its evening, have changed. It is -1 until read."""
    decided: bool = False
    """Whether its result was decided when it was read from storage."""

    @property
    def table(self) -> Table:
        return self.log.table

    @property
    def in_play(self) -> bool:
        """Whether it is neither finished nor removed."""
        return self.table.phase != "finished" and not self.removed

    @property
    def next_game(self) -> str | None:
        """The code of the game that its screens lead on to. A game in play leads nowhere."""
        return None if self.in_play else self.successor

    @property
    def revision(self) -> int:
        """A number that rises whenever the game's screens should change."""
        changes = self.log.version + self.amendments
        # Time alone can decide a game, so there is room for one more rise between two changes.
        return 2 * changes + 1 if self.decided else 2 * changes

    def with_log(self, log: GameLog) -> "Game":
        return self._replace(log=log)

    def with_seating(self, seating: Seating) -> "Game":
        if seating == self.seating:
            return self
        return self._replace(seating=seating, amendments=self.amendments + 1)
