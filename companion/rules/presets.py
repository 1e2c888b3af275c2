"""The presets for well-known kinds of game, and suggested changes to a setup."""

from collections.abc import Collection

from companion.rules.cards import FOUR_KINGS, USUAL_HORSES
from companion.rules.setup import DEFAULTS, Setup

KIND_RULES = ("staking", "stake", "ante", "dealer_double", "per_card")
"""The `Setup` fields that differ between the presets, such as Newmarket and Michigan."""

_PLAIN_GAME = {field: DEFAULTS[field] for field in (*KIND_RULES, "starting_chips")}
PRESETS = {
    "Newmarket": _PLAIN_GAME,
    "Four kings": _PLAIN_GAME | {"horses": FOUR_KINGS},
    "Spread stakes": _PLAIN_GAME | {"staking": "spread", "stake": 4, "starting_chips": 40},
    "Michigan": _PLAIN_GAME
    | {
        "staking": "every_horse",
        "ante": 0,
        "dealer_double": True,
        "per_card": 1,
        "starting_chips": 50,
    },
}

BIGGER_STACK = 20
QUICKER_ELIMINATION = 5
"""The suggested number of rounds between rises in the ante.

It cuts an elimination game from over 100 rounds to about 30.
"""

_BIG_TABLE = 5
_SMALL_STACK = 10


def preset_of(setup: Setup) -> str | None:
    """Return the name of the preset that this setup matches, or None if it matches none.

    Starting chips are ignored. So are the horses, except to tell "Four kings" from "Newmarket".
    """
    matches = [
        name
        for name, preset in PRESETS.items()
        if all(getattr(setup, field) == preset[field] for field in KIND_RULES)
    ]
    if "Four kings" in matches and set(setup.horses) == set(FOUR_KINGS):
        return "Four kings"
    return matches[0] if matches else None


def switch(
    old: str, new: str, starting_chips: object, horses: Collection[str]
) -> dict[str, object]:
    """Return the setup fields to change when switching from preset `old` to preset `new`.

    The starting chips are included only if they still have the old preset's value.
    """
    changes = dict(PRESETS[new])
    if starting_chips != PRESETS.get(old, _PLAIN_GAME)["starting_chips"]:
        del changes["starting_chips"]
    if set(horses) == set(FOUR_KINGS) and (old == "Four kings" or new == "Newmarket"):
        changes.setdefault("horses", USUAL_HORSES)
    return changes


def needs_a_bigger_stack(setup: Setup, players: int) -> bool:
    """Return whether to suggest more starting chips, as somebody is likely to run out."""
    small_stack = setup.starting_chips <= _SMALL_STACK
    return setup.format == "rounds" and small_stack and players >= _BIG_TABLE
