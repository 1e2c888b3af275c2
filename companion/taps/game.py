"""A game as its screens know it: the log of moves, and what is kept beside the log."""

import datetime
from typing import NamedTuple

from companion.rules.log import GameLog
from companion.rules.standings import undecided_since
from companion.rules.table import Table
from companion.taps.seating import Seating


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
    waited_out: int | None = None
    """The value of `undecided_since` for which the wait for a face-up deal has run out, if any."""


class Game(NamedTuple):
    id: int
    code: str
    started: datetime.datetime
    log: GameLog
    meta: GameMeta = GameMeta()

    @property
    def table(self) -> Table:
        return self.log.table

    @property
    def date(self) -> datetime.date:
        return self.meta.date

    @property
    def decided(self) -> bool:
        """Whether the game is finished, with no face-up deal to wait for."""
        waiting_since = undecided_since(self.log)
        return self.table.phase == "finished" and waiting_since in (None, self.meta.waited_out)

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
