"""What a league keeps from a game besides its standings: the pots won and horses backed."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from companion.rules import moves, staking
from companion.rules.steps import Step


class Feats(NamedTuple):
    biggest_pots: Counter[int]
    """For each player's id, the most that they took at once from a horse or the centre."""
    backed: defaultdict[int, Counter[str]]
    """For each player's id, the number of rounds in which they backed each horse."""


def feats_of(steps: Iterable[Step]) -> Feats:
    pots: Counter[int] = Counter()
    backed: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for step in steps:
        move = step.move
        if isinstance(move, moves.Deal) and staking.of(step.after).picks:
            for player, stakes in step.after.bets.items():
                backed[player].update(stakes.keys())
        for won in step.transfers:
            if won.wins_a_pot:
                pots[int(won.to)] = max(pots[int(won.to)], won.chips)
    return Feats(pots, backed)
