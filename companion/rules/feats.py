"""What a league remembers of a night besides its standings."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from companion.rules import moves, staking
from companion.rules.steps import Step


class Feats(NamedTuple):
    got_going: bool
    """False for a false start, which everybody would otherwise have won."""
    biggest_pots: Counter[int]
    backed: defaultdict[int, Counter[str]]
    """By player, the rounds in which they chose each horse."""


def feats_of(steps: Iterable[Step]) -> Feats:
    got_going = False
    pots: Counter[int] = Counter()
    backed: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for step in steps:
        move = step.move
        if isinstance(move, moves.WentOut) or (isinstance(move, moves.Count) and move.rounds):
            got_going = True
        if isinstance(move, moves.Deal) and staking.of(step.after).picks:
            for player, stakes in step.after.bets.items():
                backed[player].update(stakes.keys())
        for won in step.transfers:
            if won.why in ("horse", "centre"):
                pots[int(won.to)] = max(pots[int(won.to)], won.chips)
    return Feats(got_going, pots, backed)
