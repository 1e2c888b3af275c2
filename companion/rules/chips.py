"""Accounts, and the one function that moves chips between them."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import product
from typing import Literal, NamedTuple

Account = int | str
"""Something that holds chips: a player (by id), a horse (by card), `CENTRE` or `BANK`."""

CENTRE = "centre"
BANK = "bank"
"""The account that bought chips come from. It goes negative, so all accounts add up to zero."""

Balances = Mapping[Account, int]


class Transfer(NamedTuple):
    source: Account
    to: Account
    chips: int
    why: Literal[
        "bought", "handed back", "ante", "stake", "horse", "centre", "cards", "paid", "counted"
    ]

    @property
    def wins_a_pot(self) -> bool:
        return self.why in ("horse", "centre")


def transfer(balances: Balances, transfers: Iterable[Transfer]) -> Balances:
    """Return the balances after these transfers."""
    after = dict(balances)
    for source, to, chips, _ in transfers:
        if chips <= 0 or (source != BANK and chips > after[source]):
            raise ValueError(f"{source} holds {after[source]} chips and cannot pay {chips}")
        after[source] -= chips
        after[to] = after.get(to, 0) + chips
    return after


def evened_out(due: Balances) -> Iterator[tuple[Account, Account, int]]:
    """Yield the transfers, as (from, to, chips), that bring about the changes in `due`.

    `due` maps each account to the chips that it should gain, negative for a loss.
    """
    left = dict(due)
    for source, to in product(left, left):
        if (chips := min(-left[source], left[to])) > 0:
            yield source, to, chips
            left[source] += chips
            left[to] -= chips
