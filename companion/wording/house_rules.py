"""The house rules in words: how a form asks for each, and how a change to it is told."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from companion.rules.fields import Staking
from companion.wording.words import counted


class StakingWords(NamedTuple):
    label: str
    hint: str
    where: str
    """As in "Put 2 chips…"."""


STAKINGS: Mapping[Staking, StakingWords] = {
    "one_horse": StakingWords("One horse", "Each player picks.", "on any horse you like"),
    "every_horse": StakingWords("Every horse", "A stake on all four.", "on every horse"),
    "spread": StakingWords(
        "Spread", "As you like. Try a stake of 4.", "or more on the horses, shared out as you like"
    ),
}


class HouseRule(NamedTuple):
    label: str
    hint: str
    told: Callable[[Any], str]
    options: tuple[tuple[str, str, str], ...] = ()
    """The value, label and hint of each. Without any, the rule is a whole number."""


HOUSE_RULES = {
    "ante": HouseRule("Ante", "Into the centre, each round.", "The ante is now {:,}.".format),
    "stake": HouseRule("Stake", "On the horses, each round.", "The stake is now {:,}.".format),
    "staking": HouseRule(
        "Where the stake goes",
        "",
        lambda kind: f"From now on, put your stake {STAKINGS[kind].where}.",
        tuple((kind, words.label, words.hint) for kind, words in STAKINGS.items()),
    ),
    "dealer_double": HouseRule(
        "The dealer’s stake",
        "",
        lambda double: f"The dealer {'now' if double else 'no longer'} stakes double.",
        (("no", "The same", "As everyone else."), ("yes", "Double", "But not the ante.")),
    ),
    "ante_rises_every": HouseRule(
        "Ante rises every",
        "So many rounds, by one. 0 is never.",
        lambda n: (
            f"The ante rises every {counted(n, 'round')}." if n else "The ante no longer rises."
        ),
    ),
    "per_card": HouseRule(
        "Chips per card left",
        "Paid to whoever goes out. 0 is none.",
        lambda n: f"Each card left now costs {counted(n, 'chip') if n else 'nothing'}.",
    ),
}
