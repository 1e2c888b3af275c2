"""The types of the fields in setups and moves, and the messages for values that are wrong."""

import reprlib
import unicodedata
from collections.abc import Callable
from typing import Annotated, Literal, TypeVar, get_args

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, ValidationError
from pydantic_core import ErrorDetails

from companion.rules.cards import CARDS, are_allowed_horses
from companion.rules.errors import Malformed

FEWEST_PLAYERS = 3
MOST_AT_TABLE = 8
MOST_IN_GAME = 16
MOST_CHIPS = 100_000
MOST_ROUNDS = 5_000
MOST_CARDS_LEFT = 18
LONGEST_NAME = 24
LONGEST_TITLE = 60
LONGEST_LEAGUE_NAME = 60
_BEYOND_ANY_TABLE = 1_000_000_000_000

# These characters would reverse whatever is written after a name.
_DIRECTION_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")

T = TypeVar("T")


class Strict(BaseModel):
    """A model that is immutable, and refuses fields that it does not declare."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


def whole(what: str, least: int, most: int = _BEYOND_ANY_TABLE) -> BeforeValidator:
    """Return a validator for a whole number in this range. `what` is the field's name in errors."""
    if most == _BEYOND_ANY_TABLE:
        allowed = f"from {least:,} up to the chips there are"
    else:
        allowed = f"from {least:,} to {most:,}"

    def check(value: object) -> int:
        if type(value) is not int or not least <= value <= most:
            raise ValueError(f"{what} must be a whole number {allowed}.")
        return value

    return BeforeValidator(check)


def tidy(text: str) -> str:
    """Return the text trimmed, with single spaces, and in Unicode's composed form."""
    text = " ".join(text.split())
    # Composing thousands of accents takes seconds, and text so long is refused in any case.
    return text if len(text) > 1000 else unicodedata.normalize("NFC", text)


def _text(what: str, least: int, most: int) -> BeforeValidator:
    def check(value: object) -> str:
        if not isinstance(value, str):
            raise ValueError(f"{what} must be text.")
        text = tidy(value)
        if len(text) > most:
            raise ValueError(f"{what} can have {most} characters at most; this has {len(text):,}.")
        # Cc and Cs are controls and lone surrogates; Cf and Zs are invisible marks and spaces.
        kinds = {unicodedata.category(letter) for letter in text}
        if kinds & {"Cc", "Cs"} or _DIRECTION_CONTROLS.intersection(text):
            raise ValueError(f"{what} cannot hold hidden control characters. Type it afresh.")
        if least and kinds <= {"Cf", "Zs"}:
            raise ValueError(f"{what} cannot be empty.")
        return text

    return BeforeValidator(check)


def _card(value: object) -> str:
    if not isinstance(value, str) or value not in CARDS:
        raise ValueError(
            "A horse is an ace, king, queen, jack or ten (T) with its suit, such as QD."
        )
    return value


def _horses(horses: tuple[str, ...]) -> tuple[str, ...]:
    if not are_allowed_horses(horses):
        raise ValueError(
            "The horses must be four different suits, of four different ranks or all of one."
        )
    return horses


Name = Annotated[str, _text("A name", 1, LONGEST_NAME)]
Title = Annotated[str, _text("The title", 0, LONGEST_TITLE)]
HouseRules = Annotated[str, _text("The house rules", 0, 300)]
LeagueName = Annotated[str, _text("A league’s name", 1, LONGEST_LEAGUE_NAME)]
PlayerId = Annotated[int, whole("A player’s id", 1, MOST_IN_GAME)]
Card = Annotated[str, BeforeValidator(_card)]
Horses = Annotated[tuple[Card, ...], AfterValidator(_horses)]
Rounds = Annotated[int, whole("The number of rounds", 1, MOST_ROUNDS)]
Ante = Annotated[int, whole("The ante", 0, MOST_CHIPS)]
AnteRisesEvery = Annotated[int, whole("The rounds between rises of the ante", 0, 100)]
Stake = Annotated[int, whole("The stake", 1, MOST_CHIPS)]
Staking = Literal["one_horse", "every_horse", "spread"]
PerCard = Annotated[int, whole("The chips for each card left", 0, 100)]
ChipValue = Annotated[int, whole("A chip’s value in pence or cents", 0, 100_000)]
Currency = Literal["£", "$", "€"]
CURRENCIES = get_args(Currency)


def parse(validate: Callable[[object], T], data: object) -> T:
    """Run a pydantic validator, and turn its complaints into sentences."""
    try:
        return validate(data)
    except ValidationError as error:
        problems: dict[str, str] = {}
        for detail in error.errors(include_url=False, include_input=False):
            problems.setdefault(".".join(map(str, detail["loc"])), _sentence(detail))
        raise Malformed(problems) from None


def _sentence(detail: ErrorDetails) -> str:
    names = [part for part in detail["loc"] if isinstance(part, str)]
    field = f"The field {reprlib.repr(names[-1])}" if names else "This"
    match detail["type"]:
        case "value_error":
            return str(detail["ctx"]["error"])
        case "missing":
            return f"{field} is missing."
        case "extra_forbidden":
            return f"{field} is not known here."
        case "literal_error":
            return f"{field} must be {detail['ctx']['expected']}."
        case "bool_type":
            return f"{field} must be true or false."
        case "date_type" | "date_from_datetime_parsing" | "date_from_datetime_inexact":
            return f"{field} must be a date, written like 2026-12-26."
        case "tuple_type" | "list_type":
            return f"{field} must be a list."
        case "model_type" | "dict_type":
            return f"{field} must be a JSON object."
    return f"{field} is not right: {detail['msg'].lower()}."
