"""The moves: everything that can be recorded in a game's log. `docs/rules.md` explains each."""

from collections.abc import Callable
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import BeforeValidator, StrictBool, model_validator

from companion.rules import fields
from companion.rules.cards import CARDS
from companion.rules.errors import Malformed
from companion.rules.fields import Card, PlayerId, Strict, whole


def _some_bets(bets: object) -> object:
    if not isinstance(bets, list | tuple) or not 1 <= len(bets) <= fields.MOST_AT_TABLE:
        raise ValueError(f"There must be 1 to {fields.MOST_AT_TABLE} bets.")
    return bets


def _payee(to: object) -> object:
    if type(to) is int or (isinstance(to, str) and (to == "centre" or to in CARDS)):
        return to
    raise ValueError("Chips can be paid to another player, the centre or a horse.")


def _some_horses(stakes: object) -> object:
    if not isinstance(stakes, dict) or not 1 <= len(stakes) <= 4:
        raise ValueError("The stakes must give the chips on one to four horses.")
    return stakes


_Stake = Annotated[int, whole("A stake", 1, fields.MOST_CHIPS)]
_Counted = Annotated[int, whole("Each count", 0)]


class Backing(Strict):
    """One player's bet. It has a `horse`, `stakes` or neither, as the game's staking requires."""

    player: PlayerId
    horse: Card | None = None
    stakes: Annotated[dict[Card, _Stake], BeforeValidator(_some_horses)] | None = None


Backings = Annotated[tuple[Backing, ...], BeforeValidator(_some_bets)]
RoundNumber = Annotated[int, whole("The round", 1, 100_000)]
CardsLeft = dict[str, Annotated[int, whole("The cards left", 1, fields.MOST_CARDS_LEFT)]]


class Bet(Backing):
    type: Literal["bet"] = "bet"


class Bets(Strict):
    type: Literal["bets"] = "bets"
    bets: Backings


class SitOut(Strict):
    type: Literal["sit_out"] = "sit_out"
    player: PlayerId


class ClearBet(Strict):
    type: Literal["clear_bet"] = "clear_bet"
    player: PlayerId


class Deal(Strict):
    type: Literal["deal"] = "deal"


class Horse(Strict):
    type: Literal["horse"] = "horse"
    player: PlayerId
    horse: Card


class WentOut(Strict):
    type: Literal["went_out"] = "went_out"
    player: PlayerId
    cards_left: CardsLeft | None = None


class Abandon(Strict):
    type: Literal["abandon"] = "abandon"


class End(Strict):
    type: Literal["end"] = "end"


class Close(Strict):
    type: Literal["close"] = "close"


class Count(Strict):
    type: Literal["count"] = "count"
    chips: dict[str, _Counted]
    horses: dict[Card, _Counted]
    centre: _Counted
    rounds: Annotated[int, whole("The rounds played without the app", 0, fields.MOST_ROUNDS)] = 0
    bought: dict[str, _Counted] | None = None
    absent: tuple[PlayerId, ...] | None = None
    """The ids of the players who missed the rounds played without the app. None if not stated."""


class Pay(Strict):
    type: Literal["pay"] = "pay"
    player: PlayerId
    to: Annotated[int | str, BeforeValidator(_payee)]
    chips: Annotated[int, whole("The chips paid", 1)]


class TopUp(Strict):
    type: Literal["top_up"] = "top_up"
    player: PlayerId
    chips: Annotated[int, whole("A loan", 1, fields.MOST_CHIPS)]


class HandBack(Strict):
    type: Literal["hand_back"] = "hand_back"
    player: PlayerId
    chips: Annotated[int, whole("The chips handed back", 1)]


class Join(Strict):
    type: Literal["join"] = "join"
    name: fields.Name
    after: PlayerId | None = None


class Leave(Strict):
    type: Literal["leave"] = "leave"
    player: PlayerId


class ComeBack(Strict):
    type: Literal["come_back"] = "come_back"
    player: PlayerId


class Rename(Strict):
    type: Literal["rename"] = "rename"
    player: PlayerId
    name: fields.Name


class Change(Strict):
    type: Literal["change"] = "change"
    title: fields.Title | None = None
    chip_value: fields.ChipValue | None = None
    currency: fields.Currency | None = None
    house_rules: fields.HouseRules | None = None
    rounds: fields.Rounds | None = None
    ante: fields.Ante | None = None
    ante_rises_every: fields.AnteRisesEvery | None = None
    stake: fields.Stake | None = None
    staking: fields.Staking | None = None
    dealer_double: StrictBool | None = None
    per_card: fields.PerCard | None = None
    horses: fields.Horses | None = None
    seats: tuple[PlayerId, ...] | None = None
    dealer: PlayerId | None = None

    @property
    def changed(self) -> dict[str, Any]:
        return {name: value for name, value in self if name != "type" and value is not None}

    @model_validator(mode="after")
    def _changes_something(self) -> Self:
        if not self.changed:
            raise ValueError("A change must name something to change.")
        return self


class Correct(Strict):
    type: Literal["correct"] = "correct"
    round: RoundNumber
    winner: PlayerId | None
    horses: dict[Card, PlayerId]
    bets: Backings | None = None
    cards_left: CardsLeft | None = None


class Undo(Strict):
    type: Literal["undo"] = "undo"


class Redo(Strict):
    type: Literal["redo"] = "redo"


# A play acts on the table as it stands. The other three moves act on the list of plays.
Play = (
    (Bet | Bets | SitOut | ClearBet | Deal | Horse | WentOut | Abandon | End)
    | (Pay | TopUp | HandBack | Join | Leave | ComeBack | Rename)
    | (Change | Count | Close)
)
Move = Play | Correct | Undo | Redo

_KINDS: dict[str, type[Move]] = {kind.model_fields["type"].default: kind for kind in get_args(Move)}


def parse_move(data: object) -> Move:
    """Return the move that this JSON value describes, or raise `Malformed`."""
    if not isinstance(data, dict):
        raise Malformed({"": "A move must be a JSON object."})
    kind = data.get("type")
    if not isinstance(kind, str) or kind not in _KINDS:
        raise Malformed({"type": f"A move’s type must be one of {', '.join(_KINDS)}."})
    validate: Callable[[object], Move] = _KINDS[kind].model_validate
    return fields.parse(validate, data)


def dump_move(move: Move) -> dict[str, Any]:
    """Return the move as a JSON object, which `parse_move` reads back."""
    return {"type": move.type, **move.model_dump(mode="json", exclude_defaults=True)}
