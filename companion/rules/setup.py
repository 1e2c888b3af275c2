"""A game's setup: its players and house rules. To add a rule, see `docs/architecture.md`."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, StrictBool

from companion.rules import fields, names
from companion.rules.cards import USUAL_HORSES
from companion.rules.errors import Malformed
from companion.rules.fields import FEWEST_PLAYERS, MOST_AT_TABLE, MOST_CHIPS, whole


def _enough_players(players: object) -> object:
    if not isinstance(players, list | tuple) or not FEWEST_PLAYERS <= len(players) <= MOST_AT_TABLE:
        raise ValueError(f"Newmarket needs {FEWEST_PLAYERS} to {MOST_AT_TABLE} players’ names.")
    return players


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
    """Free text about how a family plays the cards. It is for display, and moves no chips."""


DEFAULTS: dict[str, object] = {
    name: field.default for name, field in Setup.model_fields.items() if not field.is_required()
}


def parse_setup(data: object) -> Setup:
    """Return the setup of a game that is stored or imported, or raise `Malformed`."""
    setup = fields.parse(Setup.model_validate, data)
    if setup.first_dealer > len(setup.players):
        raise Malformed({"first_dealer": "The first dealer must be one of the players."})
    for index, name in enumerate(setup.players):
        if name in setup.players[:index]:
            raise Malformed({f"players.{index}": names.SAME})
    return setup


def parse_new_setup(data: object) -> Setup:
    """Return the setup of a new game, or raise a `Malformed` that lists every problem.

    This is stricter than `parse_setup`: it also refuses names that look blank or look alike.
    """
    players = data.get("players") if isinstance(data, dict) else None
    typed = players[:MOST_AT_TABLE] if isinstance(players, list | tuple) else ()
    found = names.problems_with([str(name) for name in typed])
    problems = {f"players.{index}": sentence for index, sentence in found.items()}
    try:
        setup = parse_setup(data)
    except Malformed as refusal:
        raise Malformed(problems | refusal.problems) from None
    if problems:
        raise Malformed(problems)
    return setup
