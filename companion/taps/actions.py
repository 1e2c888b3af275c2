"""What a tap can ask for. An action is plain data, and `effects.py` says what each one does.

Every move is an action. The other actions, such as "Same again", are turned into moves when they
arrive, since the right moves depend on the state of the game at that moment.
"""

import json
from collections.abc import Callable
from typing import Literal

from pydantic import StrictBool

from companion.rules import moves
from companion.rules.errors import Refusal
from companion.rules.fields import Card, PlayerId, Strict, parse


class SameAgain(Strict):
    """Repeat last round's bets, for the players who are still to choose."""

    type: Literal["same_again"] = "same_again"


class AddChip(Strict):
    """Add one chip to a player's bet, in a game where stakes are spread."""

    type: Literal["add_chip"] = "add_chip"
    player: PlayerId
    horse: Card


class Lend(Strict):
    """Lend a broke player as many chips as they started with. Do nothing if they have chips."""

    type: Literal["lend"] = "lend"
    player: PlayerId


class CountUp(Strict):
    """Set the app's chips to those counted on the real table, and name the next dealer."""

    type: Literal["count_up"] = "count_up"
    count: moves.Count
    dealer: PlayerId | None = None


class SitAfter(Strict):
    """Move a player to the seat on the left of the player `after`."""

    type: Literal["sit_after"] = "sit_after"
    player: PlayerId
    after: PlayerId


class MissedHorse(Strict):
    """Record that a player played a horse in a round that is already over."""

    type: Literal["missed_horse"] = "missed_horse"
    round: moves.RoundNumber
    player: PlayerId
    horse: Card


class FreeSeat(Strict):
    """Stop the phone that is betting for this player, so that another phone can take the seat."""

    type: Literal["free_seat"] = "free_seat"
    player: PlayerId


class LetPhonesBet(Strict):
    type: Literal["let_phones_bet"] = "let_phones_bet"
    allowed: StrictBool


class NoChange(Strict):
    """A form that was saved with nothing changed."""

    type: Literal["no_change"] = "no_change"


class InvalidForm(Strict):
    """The action for a form whose fields are not valid.

    It is judged like any other tap, because it may be a retry of a tap that was already recorded. A
    retry must be ignored, not refused.
    """

    type: Literal["invalid_form"] = "invalid_form"
    problems: dict[str, str]


ShortCut = SameAgain | AddChip | Lend | CountUp | SitAfter | MissedHorse
Action = moves.Move | ShortCut | FreeSeat | LetPhonesBet | NoChange | InvalidForm

_KINDS: dict[str, type[Action]] = {
    kind.model_fields["type"].default: kind
    for kind in (SameAgain, AddChip, Lend, CountUp, SitAfter, MissedHorse, FreeSeat, LetPhonesBet)
}


def parse_action(data: object) -> Action:
    """Return the action that this JSON value describes, or raise `Malformed`."""
    if isinstance(data, dict) and (kind := _KINDS.get(str(data.get("type")))):
        validate: Callable[[object], Action] = kind.model_validate
        return parse(validate, data)
    return moves.parse_move(data)


def from_form(data: object) -> Action:
    """Return the action that a form's fields describe, or an `InvalidForm` that says why not."""
    try:
        return parse_action(data)
    except Refusal as refusal:
        return InvalidForm(problems=refusal.problems)


def as_json(action: Action) -> str:
    """Return the action as JSON, for the `value` attribute of a button."""
    fields = {"type": action.type, **action.model_dump(mode="json", exclude_defaults=True)}
    return json.dumps(fields, separators=(",", ":"))
