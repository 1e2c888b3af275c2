"""What a table agrees before the first card is dealt."""

from itertools import combinations
from typing import Annotated, Literal

from pydantic import BeforeValidator, StrictBool

from companion.rules import fields
from companion.rules.cards import FOUR_KINGS, USUAL_HORSES
from companion.rules.errors import Malformed
from companion.rules.fields import FEWEST_PLAYERS, MOST_AT_TABLE, MOST_CHIPS, whole


def _enough_players(names: object) -> object:
    if not isinstance(names, list | tuple) or not FEWEST_PLAYERS <= len(names) <= MOST_AT_TABLE:
        raise ValueError(f"Newmarket needs {FEWEST_PLAYERS} to {MOST_AT_TABLE} players’ names.")
    return names


class Setup(fields.Strict):
    players: Annotated[tuple[fields.Name, ...], BeforeValidator(_enough_players)]
    title: fields.Title = ""
    format: Literal["rounds", "elimination"] = "rounds"
    rounds: fields.Rounds = 10
    horses: fields.Horses = USUAL_HORSES
    first_dealer: fields.PlayerId = 1
    starting_chips: Annotated[int, whole("The starting chips", 1, MOST_CHIPS)] = 10
    ante: fields.Ante = 1
    stake: Annotated[int, whole("The stake", 1, MOST_CHIPS)] = 1
    ante_rises_every: fields.AnteRisesEvery = 0
    staking: Literal["one_horse", "every_horse"] = "one_horse"
    dealer_double: StrictBool = False
    per_card: Annotated[int, whole("The chips for each card left", 0, 100)] = 0
    chip_value: fields.ChipValue = 0
    currency: fields.Currency = "£"


DEFAULTS: dict[str, object] = {
    name: field.default for name, field in Setup.model_fields.items() if not field.is_required()
}

_PLAIN = {
    name: DEFAULTS[name]
    for name in ("horses", "staking", "dealer_double", "per_card", "starting_chips")
}

# Every preset names the same fields, so that choosing one wholly replaces another.
PRESETS: dict[str, dict[str, object]] = {
    "Newmarket": _PLAIN,
    "Four kings": _PLAIN | {"horses": FOUR_KINGS},
    "Michigan": _PLAIN
    | {"staking": "every_horse", "dealer_double": True, "per_card": 1, "starting_chips": 50},
}


def parse_setup(data: object) -> Setup:
    """The setup, or a `Malformed` with everything that is wrong with it at once."""
    problems = _namesakes(data.get("players") if isinstance(data, dict) else None)
    try:
        setup = fields.parse(Setup.model_validate, data)
    except Malformed as refusal:
        raise Malformed(problems | refusal.problems) from None
    if setup.first_dealer > len(setup.players):
        problems["first_dealer"] = "The first dealer must be one of the players."
    if problems:
        raise Malformed(problems)
    return setup


def _namesakes(players: object) -> dict[str, str]:
    listed = players[:MOST_AT_TABLE] if isinstance(players, list | tuple) else ()
    names = [(place, name) for place, name in enumerate(listed) if isinstance(name, str)]
    return {
        f"players.{place}": "Two players have the same name. Add an initial to one."
        for (_, earlier), (place, name) in combinations(names, 2)
        if fields.same_name(earlier, name)
    }
