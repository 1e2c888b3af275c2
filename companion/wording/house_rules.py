"""The wording for each rule about chips: its form field, and the sentence announcing a change."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from companion.rules.fields import Staking
from companion.wording.words import counted, every


class StakingWords(NamedTuple):
    label: str
    where: str
    """Where the stake goes, such as "on every horse". It follows words such as "Put 2 chips"."""


STAKINGS: Mapping[Staking, StakingWords] = {
    "one_horse": StakingWords("One horse", "on any horse you like"),
    "every_horse": StakingWords("Every horse", "on every horse"),
    "spread": StakingWords("Spread", "or more on the horses, shared out as you like"),
}


class ChipRule(NamedTuple):
    label: str
    hint: str
    told: Callable[[Any], str]
    """A function that takes the rule's new value, and returns a sentence announcing it."""
    options: tuple[tuple[str, str], ...] = ()
    """The (value, label) of each choice. Empty if the rule is entered as a whole number."""


def _new_staking(staking: Staking) -> str:
    return f"From now on, put your stake {STAKINGS[staking].where}."


def _new_dealer_stake(double: bool) -> str:
    return "The dealer now stakes double." if double else "The dealer no longer stakes double."


def _new_ante_rise(rounds: int) -> str:
    if not rounds:
        return "The ante no longer rises."
    return f"The ante rises {every(rounds)}."


def _new_card_price(chips: int) -> str:
    return f"Each card left now costs {counted(chips, 'chip') if chips else 'nothing'}."


CHIP_RULES = {
    "ante": ChipRule("Ante", "Into the centre", lambda ante: f"The ante is now {ante:,}."),
    "stake": ChipRule("Stake", "On the horses", lambda stake: f"The stake is now {stake:,}."),
    "staking": ChipRule(
        "Where the stake goes",
        "",
        _new_staking,
        options=tuple((staking, words.label) for staking, words in STAKINGS.items()),
    ),
    "dealer_double": ChipRule(
        "The dealer’s stake", "", _new_dealer_stake, options=(("no", "The same"), ("yes", "Double"))
    ),
    "ante_rises_every": ChipRule("Ante rises every", "Rounds; 0 for never", _new_ante_rise),
    "per_card": ChipRule("Chips per card left", "To whoever goes out", _new_card_price),
}
