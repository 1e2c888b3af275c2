"""The well-known kinds of game, and the changes that suit some tables."""

from collections.abc import Mapping

from companion.rules.cards import FOUR_KINGS
from companion.rules.setup import DEFAULTS, Setup

_DIFFERENCES: dict[str, dict[str, object]] = {
    "Newmarket": {},
    "Four kings": {"horses": FOUR_KINGS},
    "Spread stakes": {"staking": "spread", "stake": 4, "starting_chips": 40},
    "Michigan": {
        "staking": "every_horse",
        "ante": 0,
        "dealer_double": True,
        "per_card": 1,
        "starting_chips": 50,
    },
}
_PLAIN_GAME = {field: DEFAULTS[field] for changes in _DIFFERENCES.values() for field in changes}

PRESETS = {name: _PLAIN_GAME | changes for name, changes in _DIFFERENCES.items()}
"""Each sets every field that any of them sets, so choosing one leaves nothing of another behind."""

BIGGER_STACK = 20
QUICKER_ELIMINATION = 5
"""With the ante rising this often, elimination takes about 30 rounds and not over 100."""

_BIG_TABLE = 5


def preset_of(setup: Setup) -> str | None:
    """Return the name of the kind of game that this is, if it is one of them.

    Other starting chips or other horses do not make it another kind, unless they are four kings.
    """
    rules = dict(setup)
    matches = [name for name, preset in PRESETS.items() if _plays_like(rules, preset)]
    if "Four kings" in matches and set(setup.horses) == set(FOUR_KINGS):
        return "Four kings"
    return matches[0] if matches else None


def _plays_like(rules: Mapping[str, object], preset: Mapping[str, object]) -> bool:
    fields = preset.keys() - {"starting_chips", "horses"}
    return all(rules[field] == preset[field] for field in fields)


def needs_a_bigger_stack(setup: Setup, players: int) -> bool:
    """Return whether somebody is likely to run out of chips, in a game where that is no fun."""
    usual_stack = setup.starting_chips == DEFAULTS["starting_chips"]
    return setup.format == "rounds" and usual_stack and players >= _BIG_TABLE
