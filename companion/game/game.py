"""A game as its screens know it: the log of moves, and what is kept beside the log."""

import datetime as dt
from typing import NamedTuple

from companion.game.seating import Seating
from companion.game.silks import Silks
from companion.rules.log import GameLog
from companion.rules.table import Table


class Revision(NamedTuple):
    """How far a game has got, for deciding which of two views of it is the newer."""

    changes: int
    decided: bool
    """Whether the result is decided. The passing of time can change this, with no move made."""

    def __str__(self) -> str:
        """Return a decimal such as 12.1, so that a page can compare two revisions as numbers."""
        return f"{self.changes}.{int(self.decided)}"


class Game(NamedTuple):
    id: int
    code: str
    started: dt.datetime
    log: GameLog
    date: dt.date = dt.date.min
    """The day on which the game was played. The banker can correct this, but not `started`."""
    removed: bool = False
    successor: str | None = None
    """The code of the newest game that "Play again" has led to, ignoring removed games."""
    seating: Seating = Seating()
    silks: Silks = Silks()
    is_first_of_evening: bool = True
    """False if an earlier game of the same evening got going and has finished."""
    amendments: int = -1
    """How many changes other than moves the game has had, such as a new date.

    A rise makes live pages redraw. The value is -1 until it has been read from storage.
    """
    decided: bool = False
    """Whether the game's result was decided at the time the game was read from storage."""

    @property
    def table(self) -> Table:
        return self.log.table

    @property
    def in_play(self) -> bool:
        """Whether it is neither finished nor removed."""
        return self.table.phase != "finished" and not self.removed

    @property
    def is_over(self) -> bool:
        """Whether the game is decided or removed. Its screens then show the evening's results."""
        return self.decided or self.removed

    @property
    def next_game(self) -> str | None:
        """The code of the game that follows this one, or None while this one is in play."""
        return None if self.in_play else self.successor

    @property
    def revision(self) -> Revision:
        """A value that rises whenever the game's screens should change."""
        return Revision(self.log.version + self.amendments, self.decided)

    def with_log(self, log: GameLog) -> "Game":
        return self._replace(log=log)

    def with_seating(self, seating: Seating) -> "Game":
        if seating == self.seating:
            return self
        return self._replace(seating=seating, amendments=self.amendments + 1)
