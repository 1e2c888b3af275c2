"""The well-known kinds of game, and the changes that suit some tables."""

from collections.abc import Collection

from companion.rules.cards import FOUR_KINGS, USUAL_HORSES
from companion.rules.setup import DEFAULTS, Setup

KIND_RULES = ("staking", "stake", "ante", "dealer_double", "per_card")
"""The rules that make a game one kind or another."""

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
"""With the ante rising this often, elimination takes about 30 rounds and not over 100."""

_BIG_TABLE = 5
_SMALL_STACK = 10


def preset_of(setup: Setup) -> str | None:
    """Return the name of the kind of game that this is, if it is one of them.

    Other starting chips or other horses do not make it another kind, unless they are four kings.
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
    """Return the fewest changes that turn one kind of game into another.

    The starting chips follow the kind, unless somebody has chosen a number of their own.
    """
    changes = dict(PRESETS[new])
    if starting_chips != PRESETS.get(old, _PLAIN_GAME)["starting_chips"]:
        del changes["starting_chips"]
    if set(horses) == set(FOUR_KINGS) and (old == "Four kings" or new == "Newmarket"):
        changes.setdefault("horses", USUAL_HORSES)
    return changes


def needs_a_bigger_stack(setup: Setup, players: int) -> bool:
    """Return whether somebody is likely to run out of chips, in a game where that is no fun."""
    small_stack = setup.starting_chips <= _SMALL_STACK
    return setup.format == "rounds" and small_stack and players >= _BIG_TABLE
