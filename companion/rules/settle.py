"""Turning chips back into money, in whole pence and the fewest payments."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from companion.rules.standings import standings, unclaimed
from companion.rules.table import Player, Table


class Payment(NamedTuple):
    payer: int
    payee: int
    pence: int


def applies(table: Table) -> bool:
    return table.phase == "finished" and table.terms.chip_value > 0


def owed_at_the_door(table: Table, player: Player) -> int:
    """The pence due to a player before any share of the unclaimed chips; negative if they owe."""
    return (table.chips[player.id] - player.bought) * table.terms.chip_value


def owed(table: Table) -> dict[int, int]:
    """The pence due to each player, by id. Empty until settling up applies."""
    if not applies(table):
        return {}
    due = {player.id: owed_at_the_door(table, player) for player in table.players}
    lowest_first = sorted(standings(table), key=lambda row: (-row.place, row.player.id))
    sharers = [row for row in lowest_first if not row.player.away] or lowest_first
    share, odd_pence = divmod(unclaimed(table) * table.terms.chip_value, len(sharers))
    for turn, row in enumerate(sharers):
        due[row.player.id] += share + (turn < odd_pence)
    return due


def worth(table: Table) -> dict[int, int]:
    """What each player takes out of the kitty, at a table that paid for its chips up front."""
    value = table.terms.chip_value
    return {who: due + table.player(who).bought * value for who, due in owed(table).items()}


def payments(table: Table) -> tuple[Payment, ...]:
    return fewest_payments(owed(table))


def fewest_payments(due: Mapping[int, int]) -> tuple[Payment, ...]:
    """The shortest list of payments that clears balances which add up to nothing.

    Payments join people into groups, each of which must add up to nothing. Joining k people takes
    k − 1 payments at least, and that many are enough. So the most groups give the fewest payments.
    """
    return _fewest_payments(tuple(sorted(item for item in due.items() if item[1])))


@lru_cache(maxsize=64)
def _fewest_payments(balances: tuple[tuple[int, int], ...]) -> tuple[Payment, ...]:
    found = []
    for group in _most_groups([pence for _, pence in balances]):
        found += _clear({who: pence for i, (who, pence) in enumerate(balances) if group >> i & 1})
    return tuple(sorted(found, key=lambda payment: (-payment.pence, payment)))


def _most_groups(amounts: Sequence[int]) -> list[int]:
    """Split the amounts into as many groups as possible that each add up to nothing.

    A group is a bit mask of places in `amounts`. The answer is the longest chain of balanced
    groups, each inside the next, and the differences along that chain are the split.
    """
    totals = [0]
    for amount in amounts:
        totals += [total + amount for total in totals]
    balanced = [group for group, total in enumerate(totals) if group and not total]

    # levels[k] holds the groups that can be split into k + 1 balanced parts.
    levels = []
    level = balanced
    while level:
        levels.append(level)
        level = _holding_one_of(level, balanced, len(amounts))

    split = []
    rest = len(totals) - 1
    for level in reversed(levels[:-1]):
        inner = next(group for group in level if group != rest and group & rest == group)
        split.append(rest ^ inner)
        rest = inner
    return [*split, rest]


def _holding_one_of(inner: list[int], candidates: list[int], people: int) -> list[int]:
    """The candidates that are strict supersets of some inner group.

    A set of groups is kept as one long integer with a bit for each group. Adding a person to
    every group in it is then one shift, where a loop would take a million steps for 16 people.
    """
    digits = bytearray(b"0" * (1 << people))
    for group in inner:
        digits[-1 - group] = ord("1")
    reached = int(digits, 2)
    larger = 0
    for person in range(people):
        run = 1 << person
        without_person = int(("0" * run + "1" * run) * (1 << people - person - 1), 2)
        larger |= ((reached | larger) & without_person) << run
    bits = f"{larger:0{1 << people}b}"
    return [group for group in candidates if bits[-1 - group] == "1"]


def _clear(due: dict[int, int]) -> list[Payment]:
    """Each payment squares at least one person, and the last squares two."""
    found = []
    while any(due.values()):
        payer, payee = min(due, key=due.__getitem__), max(due, key=due.__getitem__)
        pence = min(-due[payer], due[payee])
        found.append(Payment(payer, payee, pence))
        due[payer] += pence
        due[payee] -= pence
    return found
