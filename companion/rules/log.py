"""A whole game: its setup and its log of moves, with undo, redo and corrections worked out.

The log only grows: an undo is one more entry in it. Entries are linked backwards and never
change, so a game with one more move shares all of its past with the game before.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import takewhile, zip_longest
from typing import NamedTuple

from companion.rules import moves
from companion.rules.correct import LaterMoveConflict, correct
from companion.rules.errors import Illegal
from companion.rules.moves import Move
from companion.rules.setup import Setup
from companion.rules.steps import Step, newest_first, take_step
from companion.rules.table import Table, opening_table

MOST_MOVES = 100_000
# A correction plays every later move again, and the old steps are kept for Undo. Without a limit,
# many corrections of a long game would fill the memory.
MOST_STEPS = 500_000


class Origin(NamedTuple):
    """Which tap a move came from. A move from the API or an imported record has no origin."""

    screen: str
    number: int | None
    """The tap's number on its screen, or None on any entry after the first that the tap made."""
    seat: int | None = None
    """The id of the player whose phone made the tap, or None if a banker made it."""
    device: str | None = None
    """The id of the browser that made the tap. It stays the same when the page is reloaded."""

    @property
    def continued(self) -> "Origin":
        """The origin to give any further entries that the same tap makes."""
        return self._replace(number=None)


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Entry:
    """One move in the log."""

    seq: int
    """Its position in the log, from 1."""
    move: Move
    previous: "Entry | None"
    by: Origin | None
    steps: tuple[Step, ...] = ()
    """The steps this entry added: one for a play, many for a correction, none for undo or redo."""
    previous_in_force: "Entry | None" = None
    """The entry that becomes the last in force if this entry is undone."""
    target: "Entry | None" = None
    """For an undo or a redo, the entry that it took back or put back."""
    joins: tuple[int, ...] = ()
    """The `seq` of every `join` move in force up to and including this entry, oldest first."""
    leaves: tuple[tuple[int, int], ...] = ()
    """(player id, `seq`) for every `leave` move in force up to this entry, oldest first."""

    @property
    def seat(self) -> int | None:
        """The player whose phone made this move, if a phone did."""
        return self.by.seat if self.by else None

    @property
    def from_a_phone(self) -> bool:
        return self.seat is not None

    @property
    def continues(self) -> bool:
        """Whether this entry was made by the same tap as the previous entry."""
        return self.by is not None and self.by.number is None


class RedoStack(NamedTuple):
    entry: Entry
    """The entry that would be redone next."""
    rest: "RedoStack | None"


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class GameLog:
    setup: Setup
    opening: Table
    """The table before any move."""
    latest: Entry | None = None
    """The newest entry in the log, even if it is an undo or a redo."""
    last_in_force: Entry | None = None
    """The entry that an undo would take back."""
    redo_stack: RedoStack | None = None
    size: int = 1
    """How many `Table` values this log holds, as a measure of the memory that it uses."""

    @classmethod
    def begin(cls, setup: Setup) -> "GameLog":
        return cls(setup, opening_table(setup))

    @property
    def version(self) -> int:
        """The number of entries."""
        return self.latest.seq if self.latest else 0

    @property
    def last_step(self) -> Step | None:
        return self.last_in_force.steps[-1] if self.last_in_force else None

    @property
    def table(self) -> Table:
        """The table as it is now."""
        return self._table_after(self.last_in_force)

    def table_before(self, entry: Entry) -> Table:
        return self._table_after(entry.previous_in_force)

    def joined(self, player: int) -> int | None:
        """Return the `seq` of the move that added this player, or 0 if they were in the setup.

        Return None if there is no such player. Undoing a join frees its id for the next newcomer,
        so the `seq` is what distinguishes two players who have had the same id.
        """
        arrivals = [0] * len(self.setup.players)
        if self.last_in_force:
            arrivals += self.last_in_force.joins
        return arrivals[player - 1] if 1 <= player <= len(arrivals) else None

    def latecomers(self) -> dict[int, int]:
        """Return a map from the id of each player who joined late to the `seq` of their join."""
        joins = self.last_in_force.joins if self.last_in_force else ()
        return dict(enumerate(joins, len(self.setup.players) + 1))

    def last_left(self, player: int) -> int | None:
        """Return the `seq` of the move by which this player last left, ignoring undone moves."""
        return dict(self.last_in_force.leaves).get(player) if self.last_in_force else None

    def entries(self) -> Iterator[Entry]:
        """Yield every entry, newest first."""
        entry = self.latest
        while entry:
            yield entry
            entry = entry.previous

    def since(self, version: int) -> list[Entry]:
        """Return the entries made after this version, newest first."""
        return list(takewhile(lambda entry: entry.seq > version, self.entries()))

    def latest_tap(self) -> list[Entry]:
        """Return the entries that the last tap made, newest first. Most taps make one."""
        made = []
        for entry in self.entries():
            made.append(entry)
            if not entry.continues:
                break
        return made

    def not_undone(self) -> Iterator[Entry]:
        """Yield the entries that are in force, newest first."""
        entry = self.last_in_force
        while entry:
            yield entry
            entry = entry.previous_in_force

    def redoable(self) -> Iterator[Entry]:
        """Yield the entries that have been undone and could be redone, next one first."""
        stack = self.redo_stack
        while stack:
            yield stack.entry
            stack = stack.rest

    def steps(self) -> Iterator[Step]:
        """Yield the plays that are in force, as corrected, newest first."""
        return newest_first(self.last_step)

    def after(self, move: Move, by: Origin | None = None) -> "GameLog":
        """Return the log with one more move, or raise an `Illegal` that says why not."""
        if self.version >= MOST_MOVES:
            raise Illegal(f"A game holds {MOST_MOVES:,} moves at most. Start a new one.")
        if move.type == "undo":
            return self._after_undo(move, by)
        if move.type == "redo":
            return self._after_redo(move, by)
        return self._after_play(move, by)

    def replay(self, moves: Iterable[Move], origins: Iterable[Origin | None] = ()) -> "GameLog":
        """Return the log with these moves added, or raise `Illegal` naming the move that fails."""
        log = self
        for move, by in zip_longest(moves, origins):
            try:
                log = log.after(move, by)
            except Illegal as cause:
                raise Illegal(f"Move {log.version + 1} is not allowed. {cause}") from None
        return log

    def _table_after(self, entry: Entry | None) -> Table:
        return entry.steps[-1].after if entry else self.opening

    def _after_undo(self, move: moves.Undo, by: Origin | None) -> "GameLog":
        undone = self.last_in_force
        if undone is None:
            raise Illegal("There is nothing to undo.")
        entry = Entry(self.version + 1, move, self.latest, by, target=undone)
        return self._ending_in(entry, undone.previous_in_force, RedoStack(undone, self.redo_stack))

    def _after_redo(self, move: moves.Redo, by: Origin | None) -> "GameLog":
        if self.redo_stack is None:
            raise Illegal("There is nothing to redo.")
        redone, rest = self.redo_stack
        entry = Entry(self.version + 1, move, self.latest, by, target=redone)
        return self._ending_in(entry, redone, rest)

    def _after_play(self, move: moves.Play | moves.Correct, by: Origin | None) -> "GameLog":
        seq = self.version + 1
        if move.type == "correct":
            steps = tuple(correct(self.last_step, move, seq))
            if self.size + len(steps) > MOST_STEPS:
                raise LaterMoveConflict(
                    "This game has been settled again too often to go back so far."
                )
        else:
            steps = (take_step(self.last_step, self.table, move, seq),)
        before = self.last_in_force
        joins, leaves = (before.joins, before.leaves) if before else ((), ())
        if move.type == "join":
            joins = (*joins, seq)
        if move.type == "leave":
            leaves = (*leaves, (move.player, seq))
        entry = Entry(seq, move, self.latest, by, steps, before, joins=joins, leaves=leaves)
        return self._ending_in(entry, entry, None)

    def _ending_in(
        self, entry: Entry, last_in_force: Entry | None, redo_stack: RedoStack | None
    ) -> "GameLog":
        size = self.size + max(1, len(entry.steps))
        return GameLog(self.setup, self.opening, entry, last_in_force, redo_stack, size)
