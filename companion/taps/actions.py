"""What a button can say: a move, or something that the bank turns into moves when it arrives."""

from collections.abc import Callable
from typing import Annotated, Literal

from pydantic import Field

from companion.rules import moves
from companion.rules.errors import Illegal
from companion.rules.fields import MOST_IN_GAME, Card, PlayerId, Strict, parse


class SameAgain(Strict):
    """Last round's bets, for whoever is still to choose."""

    type: Literal["same_again"] = "same_again"


class AddChip(Strict):
    """One more chip on a horse, where stakes are spread."""

    type: Literal["add_chip"] = "add_chip"
    player: PlayerId
    horse: Card


class Payments(Strict):
    """Several at one tap, all or none."""

    type: Literal["payments"] = "payments"
    payments: Annotated[tuple[moves.Pay, ...], Field(min_length=1, max_length=2 * MOST_IN_GAME)]


Action = moves.Move | SameAgain | AddChip | Payments

_SHORT_CUTS: dict[str, type[Action]] = {
    "same_again": SameAgain,
    "add_chip": AddChip,
    "payments": Payments,
}


def parse_action(data: object) -> Action:
    if isinstance(data, dict) and (kind := _SHORT_CUTS.get(str(data.get("type")))):
        validate: Callable[[object], Action] = kind.model_validate
        return parse(validate, data)
    return moves.parse_move(data)


def from_a_phone(action: Action, seat: int) -> Action:
    """The fact, if it is one that the phone in this seat may state."""
    if not isinstance(action, moves.Bet | moves.SitOut | AddChip):
        raise Illegal("A phone can only bet or sit out. The rest is for the banker.")
    if action.player != seat:
        raise Illegal("A phone can bet only for its own seat.")
    return action
