"""The plays in force, as a chain from the latest back to the first.

Chains share their tails, so adding a step, undoing one or replaying from the middle copies nothing.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from companion.rules.chips import Transfer
from companion.rules.moves import Play
from companion.rules.play import play
from companion.rules.table import Table


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Step:
    """One play, with the table before and after it."""

    move: Play
    seq: int
    """The position in the log of this step's move, or of the correction that added the step."""
    before: Table
    after: Table
    transfers: tuple[Transfer, ...]
    previous: "Step | None"

    @property
    def round(self) -> int:
        return self.before.round

    @property
    def ends_round(self) -> bool:
        return self.after.rounds_played > self.before.rounds_played


def take_step(
    previous: Step | None, table: Table, move: Play, seq: int, again: bool = False
) -> Step:
    after, transfers = play(table, move, again)
    return Step(move, seq, table, after, transfers, previous)


def newest_first(step: Step | None) -> Iterator[Step]:
    while step:
        yield step
        step = step.previous
