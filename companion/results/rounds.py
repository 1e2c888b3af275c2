"""What happened in each round that was dealt with the app. The awards are judged on this."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from companion.rules import moves
from companion.rules.steps import Step
from companion.rules.table import Table

_WON_OR_LOST_AT_CARDS = ("ante", "stake", "horse", "centre", "cards")


@dataclass
class Round:
    number: int
    dealt: Table
    """The table just after the deal."""
    horses: dict[str, int] = field(default_factory=dict)
    """A map from each horse that was played to the id of who played it, in order of play."""
    gains: Counter[int] = field(default_factory=Counter)
    """What each player won or lost at cards in this round, by id.

    Loans, chips paid by hand and corrections to the chip counts are not included.
    """
    winner: int | None = None


def dealt_rounds(steps: Sequence[Step]) -> list[Round]:
    """Group a game's steps into rounds, oldest first. `steps` must be oldest first too."""
    rounds: list[Round] = []
    for step in steps:
        if step.move.type == "deal":
            rounds.append(Round(step.round, step.after))
        if "playing" in (step.before.phase, step.after.phase):
            _add_step(rounds[-1], step)
    return rounds


def _add_step(current: Round, step: Step) -> None:
    move = step.move
    if isinstance(move, moves.Horse):
        current.horses[move.horse] = move.player
    if isinstance(move, moves.WentOut):
        current.winner = move.player
    for source, to, chips, why in step.transfers:
        if why in _WON_OR_LOST_AT_CARDS:
            if isinstance(source, int):
                current.gains[source] -= chips
            if isinstance(to, int):
                current.gains[to] += chips
