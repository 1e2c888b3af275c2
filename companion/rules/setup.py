"""A game's setup: its players and its house rules. `docs/architecture.md` says how to add one."""

from itertools import combinations
from typing import Annotated, Literal

from pydantic import BeforeValidator, StrictBool

from companion.rules import fields
from companion.rules.cards import USUAL_HORSES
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
    stake: fields.Stake = 1
    ante_rises_every: fields.AnteRisesEvery = 0
    staking: fields.Staking = "one_horse"
    dealer_double: StrictBool = False
    per_card: fields.PerCard = 0
    chip_value: fields.ChipValue = 0
    currency: fields.Currency = "£"
    house_rules: fields.HouseRules = ""
    """A family's own way of playing the cards. It is only shown, and moves no chips."""


DEFAULTS: dict[str, object] = {
    name: field.default for name, field in Setup.model_fields.items() if not field.is_required()
}


def parse_setup(data: object) -> Setup:
    """Return the setup, or raise a `Malformed` that lists everything wrong with it."""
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
    """Return a problem for each name that repeats an earlier one. `players` is unchecked input."""
    listed = players[:MOST_AT_TABLE] if isinstance(players, list | tuple) else ()
    names = [(place, name) for place, name in enumerate(listed) if isinstance(name, str)]
    return {
        f"players.{place}": "Two players have the same name. Add an initial to one."
        for (_, earlier), (place, name) in combinations(names, 2)
        if fields.names_clash(earlier, name)
    }
