"""Turning chips back into money, in whole pence and the fewest payments."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from companion.rules.standings import standings, unclaimed
from companion.rules.table import Player, Table

# The search for the fewest payments takes twice as long for each extra person.
_MOST_TO_SEARCH = 16


class Payment(NamedTuple):
    """One payment from one person to another. `payer` and `payee` are ids."""

    payer: int
    payee: int
    pence: int


def applies(table: Table) -> bool:
    """Return whether there is money to settle: the game is finished and its chips have a value."""
    return table.phase == "finished" and table.terms.chip_value > 0


def owed_at_the_door(table: Table, player: Player) -> int:
    """Return the pence due to a player who leaves now. It is negative if they owe."""
    return (table.chips[player.id] - player.bought) * table.terms.chip_value


def unclaimed_worth(table: Table) -> int:
    """Return the value in pence of the chips left in the centre and on the horses."""
    return unclaimed(table) * table.terms.chip_value


def owed(table: Table) -> dict[int, int]:
    """Return the pence due to each player, by id, or an empty map if there is no money to settle.

    Unclaimed chips are shared among the players who played and are still in. Failing that, they are
    shared among all who are still in, or else among everyone. Leftover pence go to the
    lowest-placed of those players.
    """
    if not applies(table):
        return {}
    due = {player.id: owed_at_the_door(table, player) for player in table.players}
    lowest_first = sorted(standings(table), key=lambda row: (-row.place, row.player.id))
    present = [row for row in lowest_first if not row.player.away]
    sharers = [row for row in present if row.player.id in table.played] or present or lowest_first
    share, odd_pence = divmod(unclaimed_worth(table), len(sharers))
    for turn, row in enumerate(sharers):
        due[row.player.id] += share + 1 if turn < odd_pence else share
    return due


def worth(table: Table) -> dict[int, int]:
    """Return each player's pence from the kitty, by id, supposing chips were paid for up front."""
    value = table.terms.chip_value
    return {who: due + table.player(who).bought * value for who, due in owed(table).items()}


def payments(table: Table) -> tuple[Payment, ...]:
    return fewest_payments(owed(table))


def fewest_payments(due: Mapping[int, int]) -> tuple[Payment, ...]:
    """Return the fewest payments that settle these balances, which must sum to zero.

    A group of k people whose balances sum to zero can settle in k − 1 payments, so this splits the
    people into as many such groups as possible. With too many people to search, it treats everyone
    as one group, and may use more payments than necessary.
    """
    return _fewest_payments(tuple(sorted(item for item in due.items() if item[1])))


@lru_cache(maxsize=256)
def _fewest_payments(balances: tuple[tuple[int, int], ...]) -> tuple[Payment, ...]:
    found = []
    for group in _most_groups([pence for _, pence in balances]):
        found += _clear({who: pence for i, (who, pence) in enumerate(balances) if group >> i & 1})
    return tuple(sorted(found, key=lambda payment: (-payment.pence, payment)))


def _most_groups(amounts: Sequence[int]) -> list[int]:
    """Split the amounts into as many groups as possible that each sum to zero.

    Each group is returned as a bit mask of indexes into `amounts`.
    """
    if len(amounts) > _MOST_TO_SEARCH:
        return [2 ** len(amounts) - 1]
    totals = [0]
    for amount in amounts:
        totals += [total + amount for total in totals]

    # parts[group] is how many separate balanced groups can be found inside it.
    members = [1 << place for place in range(len(amounts))]
    parts = [0]
    for group in range(1, len(totals)):
        less_one_member = max([parts[group ^ member] for member in members if group & member])
        parts.append(less_one_member + 1 if totals[group] == 0 else less_one_member)

    # Take one part off at a time, leaving a balanced group that has all the other parts in it.
    split = []
    rest = len(totals) - 1
    while parts[rest] > 1:
        inside = (group for group in range(rest) if group & rest == group and not totals[group])
        inner = next(group for group in inside if parts[group] == parts[rest] - 1)
        split.append(rest ^ inner)
        rest = inner
    return [*split, rest]


def _clear(due: dict[int, int]) -> list[Payment]:
    """Return payments that settle these balances. The largest debtor pays the largest creditor."""
    found = []
    while any(due.values()):
        payer, payee = min(due, key=due.__getitem__), max(due, key=due.__getitem__)
        pence = min(-due[payer], due[payee])
        found.append(Payment(payer, payee, pence))
        due[payer] += pence
        due[payee] -= pence
    return found
