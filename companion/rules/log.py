"""A whole game: its setup and its log of moves, with undo, redo and corrections worked out."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import takewhile, zip_longest
from typing import NamedTuple

from companion.rules.correct import LaterMoveConflict, correct
from companion.rules.errors import Illegal
from companion.rules.moves import Move
from companion.rules.setup import Setup
from companion.rules.steps import Step, newest_first, take_step
from companion.rules.table import Table, opening_table

MOST_MOVES = 100_000
# Undo needs every step that a correction replaced, so replaying must have a limit of its own.
MOST_STEPS = 500_000


class Origin(NamedTuple):
    """The tap that a move came from. Moves from the API or a record have none."""

    screen: str
    number: int | None
    """None on the further lines of a tap that needs several."""
    seat: int | None = None
    """The player whose phone it was. None for a banker."""

    @property
    def continued(self) -> "Origin":
        return self._replace(number=None)


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Entry:
    """One line of the log."""

    seq: int
    move: Move
    earlier: "Entry | None"
    """The line before it."""
    by: Origin | None
    steps: tuple[Step, ...] = ()
    """What it played: one step, every step that a correction replayed, or none."""
    under: "Entry | None" = None
    """What is on top again once this is undone."""
    target: "Entry | None" = None
    """What an undo took back, or a redo put back."""
    joins: tuple[int, ...] = ()
    """Where in the log each newcomer joined, as of this play."""

    @property
    def seat(self) -> int | None:
        return self.by.seat if self.by else None

    @property
    def continues(self) -> bool:
        """Whether it is a further line of the tap before it."""
        return self.by is not None and self.by.number is None


class Undone(NamedTuple):
    entry: Entry
    rest: "Undone | None"


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class GameLog:
    setup: Setup
    opening: Table
    latest: Entry | None = None
    top: Entry | None = None
    """The move that an undo would take back."""
    undone: Undone | None = None
    """The moves that can be redone, the next one first."""
    size: int = 1
    """How many tables this holds in memory."""

    @classmethod
    def begin(cls, setup: Setup) -> "GameLog":
        return cls(setup, opening_table(setup))

    @property
    def version(self) -> int:
        return self.latest.seq if self.latest else 0

    @property
    def head(self) -> Step | None:
        return self.top.steps[-1] if self.top else None

    @property
    def table(self) -> Table:
        return self.top.steps[-1].after if self.top else self.opening

    def joined(self, player: int) -> int | None:
        """Which arrival this id now stands for, since an undone join frees it for the next."""
        arrivals = (0,) * len(self.setup.players) + (self.top.joins if self.top else ())
        return arrivals[player - 1] if 1 <= player <= len(arrivals) else None

    def table_before(self, entry: Entry) -> Table:
        return entry.under.steps[-1].after if entry.under else self.opening

    def entries(self) -> Iterator[Entry]:
        """Every move recorded, newest first."""
        entry = self.latest
        while entry:
            yield entry
            entry = entry.earlier

    def since(self, version: int) -> list[Entry]:
        """The moves recorded after this version, newest first."""
        return [*takewhile(lambda entry: entry.seq > version, self.entries())]

    def latest_tap(self) -> list[Entry]:
        """The lines of the last tap, newest first. There is nearly always just one."""
        further = takewhile(lambda entry: entry.continues, self.entries())
        return self.since(self.version - len([*further]) - 1)

    def not_undone(self) -> Iterator[Entry]:
        """The moves that undo would take back, one after another."""
        entry = self.top
        while entry:
            yield entry
            entry = entry.under

    def steps(self) -> Iterator[Step]:
        """The plays in force, newest first."""
        return newest_first(self.head)

    def after(self, move: Move, by: Origin | None = None) -> "GameLog":
        """The night with one more move, or an `Illegal` that says why not."""
        seq = self.version + 1
        if seq > MOST_MOVES:
            raise Illegal(f"A game holds {MOST_MOVES:,} moves at most. Start a new one.")
        top: Entry | None
        undone: Undone | None
        if move.type == "undo":
            if self.top is None:
                raise Illegal("There is nothing to undo.")
            entry = Entry(seq, move, self.latest, by, target=self.top)
            top, undone = self.top.under, Undone(self.top, self.undone)
        elif move.type == "redo":
            if self.undone is None:
                raise Illegal("There is nothing to redo.")
            entry = Entry(seq, move, self.latest, by, target=self.undone.entry)
            top, undone = self.undone
        else:
            if move.type == "correct":
                steps = tuple(correct(self.head, move, seq))
                if self.size + len(steps) > MOST_STEPS:
                    raise LaterMoveConflict(
                        "This game has been settled again too often to go back so far."
                    )
            else:
                steps = (take_step(self.head, self.table, move, seq),)
            joins = self.top.joins if self.top else ()
            joins += (seq,) * (move.type == "join")
            entry = Entry(seq, move, self.latest, by, steps, self.top, joins=joins)
            top, undone = entry, None
        size = self.size + (len(entry.steps) or 1)
        return GameLog(self.setup, self.opening, entry, top, undone, size)

    def replay(self, moves: Iterable[Move], origins: Iterable[Origin | None] = ()) -> "GameLog":
        """The night with all these moves, or an `Illegal` that names the one that failed."""
        log = self
        for move, by in zip_longest(moves, origins):
            try:
                log = log.after(move, by)
            except Illegal as cause:
                raise Illegal(f"Move {log.version + 1} is not allowed. {cause}") from None
        return log
