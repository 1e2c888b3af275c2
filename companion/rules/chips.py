"""Accounts, and the one function that moves chips between them."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

Account = int | str
"""A player's id, a horse's card, `CENTRE` or `BANK`."""

CENTRE = "centre"
BANK = "bank"
"""Where bought chips come from. It alone goes below zero, so all accounts add up to nothing."""

Balances = Mapping[Account, int]


class Transfer(NamedTuple):
    source: Account
    to: Account
    chips: int
    why: Literal["bought", "ante", "stake", "horse", "centre", "cards", "paid"]


def transfer(balances: Balances, transfers: Iterable[Transfer]) -> Balances:
    after = dict(balances)
    for source, to, chips, _ in transfers:
        if chips <= 0 or (source != BANK and chips > after[source]):
            raise ValueError(f"{source} holds {after[source]} chips and cannot pay {chips}")
        after[source] -= chips
        after[to] = after.get(to, 0) + chips
    return after
