"""Form fields as people type them, turned into JSON's types for the rules to check."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, Literal, get_args, get_origin, get_type_hints
from unicodedata import normalize

from pydantic import BaseModel

from companion.rules.cards import RANKS, SUITS, in_place_of
from companion.rules.errors import Malformed
from companion.rules.fields import CURRENCIES
from companion.wording.words import decimal, money

Form = Mapping[str, str]

_WHOLE = re.compile(r"\+?(\d{1,15}|\d{1,3}(?:,\d{3}){1,4})")
_PENCE = re.compile(r"(\d{1,9}) ?(p|pence|c|¢|cents?)")
_POUNDS = re.compile(r"([£$€]?) ?(?=[.,]?\d)(\d{0,9})(?:[.,](\d{0,2}))? ?([£$€]?)")


def whole(text: str | None) -> int | str:
    """Return the number typed. Other text is passed on, so that the rules can say what is wrong."""
    text = (text or "").strip()
    return int(text.replace(",", "")) if _WHOLE.fullmatch(text) else text


def wholes(form: Form, *names: str) -> dict[str, object]:
    """Read the named fields as whole numbers, leaving out any that the form lacks."""
    return {name: whole(form[name]) for name in names if name in form}


def terms(form: Form, model: type[BaseModel]) -> dict[str, object]:
    """Read the form's values for a model's number, yes-or-no and text fields."""
    read: dict[str, object] = {}
    for name, hint in get_type_hints(model).items():
        if name not in form:
            continue
        kinds = (hint, *get_args(hint))
        if int in kinds:
            read[name] = whole(form[name])
        elif bool in kinds:
            read[name] = form[name] == "yes"
        elif any(kind is str or get_origin(kind) is Literal for kind in kinds):
            read[name] = form[name]
    return read


def chip_value(form: Form) -> dict[str, object]:
    """The chip's value and the currency. A sign typed with the amount beats the one selected."""
    text = " ".join(normalize("NFKC", form.get("chip_value", "")).lower().split()) or "0"
    currency = form.get("currency", "£")
    if small := _PENCE.fullmatch(text):
        cents = "$" if currency == "£" else currency
        return {"chip_value": int(small[1]), "currency": "£" if small[2][0] == "p" else cents}
    if not (large := _POUNDS.fullmatch(text)) or (large[1] and large[4]):
        sentence = "A chip’s value must be in whole pence or cents, such as 10p or £1.50."
        raise Malformed({"chip_value": sentence})
    sign, units, hundredths = large[1] or large[4], int(large[2] or 0), large[3] or ""
    if units and not (sign or hundredths):
        known = currency if currency in CURRENCIES else "£"
        either = f"{money(units, known)} or {known}{units:,}"
        raise Malformed({"chip_value": f"Is that {either}? Type it in one of those ways."})
    return {"chip_value": units * 100 + int(hundredths.ljust(2, "0")), "currency": sign or currency}


def horses(form: Form, old: Sequence[str]) -> list[str]:
    """Return the card picked in each suit, in the order of the horses that they replace."""
    picked = [form[f"horse_{suit}"] + suit for suit in SUITS if form.get(f"horse_{suit}") in RANKS]
    return list(in_place_of(old, picked))


def cards_left(form: Form, players: Sequence[int]) -> dict[str, object]:
    counts = {str(player): form.get(f"cards_left.{player}") for player in players}
    return {player: whole(text) for player, text in counts.items() if text}


def edited(form: Form) -> dict[str, str]:
    """Return the fields that the user changed. A form carries its first values as `was.<name>`.

    Saving only these cannot reverse what somebody else has changed meanwhile.
    """
    return {name: text for name, text in form.items() if text != form.get(f"was.{name}")}


def as_fields(values: Mapping[str, Any]) -> dict[str, str]:
    """Turn a setup's values into the text of a form's fields."""
    fields: dict[str, str] = {}
    for name, value in values.items():
        if name == "players":
            fields |= {f"player_{box}": player for box, player in enumerate(value, 1)}
        elif name == "horses":
            fields |= {f"horse_{card[1]}": card[0] for card in value}
        elif name == "chip_value":
            fields[name] = decimal(value) if value else ""
        elif isinstance(value, bool):
            fields[name] = "yes" if value else "no"
        else:
            fields[name] = str(value)
    return fields


def year(form: Form) -> int | None:
    """Return the season asked for, or None for all time."""
    asked = whole(form.get("year"))
    if asked and isinstance(asked, str):
        raise Malformed({"year": "The year must be a number, such as 2026."})
    return int(asked) if asked else None
