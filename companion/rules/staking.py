"""The three kinds of staking, and how each turns a bet into a mapping of horses to chips."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from companion.rules import moves
from companion.rules.errors import Illegal
from companion.rules.fields import MOST_CHIPS, Staking
from companion.rules.table import Stakes, Table


class Kind(NamedTuple):
    picks: bool
    """Whether a player chooses which horse to back."""
    spreads: bool = False
    """Whether a player places their stake one chip at a time, on any of the horses."""


_KINDS: Mapping[Staking, Kind] = {
    "one_horse": Kind(picks=True),
    "every_horse": Kind(picks=False),
    "spread": Kind(picks=True, spreads=True),
}


def of(table: Table) -> Kind:
    return _KINDS[table.terms.staking]


def read(table: Table, backing: moves.Backing) -> Stakes:
    """Return a bet as a map of horses to chips, in the game's order of horses.

    The chips are the real amounts only if stakes are spread. Otherwise each backed horse maps to 1,
    and `sized` turns that into the real amount.
    """
    kind, name = of(table), table.player(backing.player).name
    if kind.spreads:
        if backing.horse or not backing.stakes:
            raise Illegal(f"Stakes are spread in this game, so say how many {name} puts on each.")
        named = backing.stakes
    elif backing.stakes:
        raise Illegal("Stakes are not spread in this game, so a bet names no numbers of chips.")
    elif kind.picks:
        if not backing.horse:
            raise Illegal(f"Say which horse {name} bets on.")
        named = {backing.horse: 1}
    elif backing.horse:
        raise Illegal("In this game the stake goes on every horse, so a bet names none.")
    else:
        named = dict.fromkeys(table.terms.horses, 1)
    for horse in named:
        table.check_horse(horse)
    return _in_order(table.terms.horses, *named.items())


@lru_cache(maxsize=256)
def _in_order(horses: tuple[str, ...], *named: tuple[str, int]) -> Stakes:
    """Return the stakes as a map in the order of `horses`.

    The result is cached so that identical bets share one object, which saves memory in a long game.
    """
    return dict(sorted(named, key=lambda each: horses.index(each[0])))


def written(table: Table, player: int, stakes: Stakes) -> moves.Backing:
    """Return a player's map of horses to chips as a `Backing`, the form that a move holds."""
    kind = of(table)
    if kind.spreads:
        return moves.Backing(player=player, stakes=dict(stakes))
    return moves.Backing(player=player, horse=next(iter(stakes)) if kind.picks else None)


def sized(table: Table, stakes: Stakes, due: int) -> Stakes:
    """Return the chips that a bet really puts on each horse.

    A spread bet is returned unchanged. In any other bet, each backed horse gets `due` chips.
    """
    return stakes if of(table).spreads else dict.fromkeys(stakes, due)


def scaled(stakes: Stakes, total: int) -> Stakes:
    """Return the stakes scaled up or down to this total, keeping their proportions."""
    before = sum(stakes.values())
    after = {horse: chips * total // before for horse, chips in stakes.items()}
    most_rounded_down = sorted(stakes, key=lambda horse: -(stakes[horse] * total % before))
    for horse in most_rounded_down[: total - sum(after.values())]:
        after[horse] += 1
    return {horse: min(chips, MOST_CHIPS) for horse, chips in after.items() if chips}
