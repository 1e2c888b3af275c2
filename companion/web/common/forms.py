"""Form fields as people type them, turned into JSON's types for the rules to check."""

import datetime as dt
import re
from collections.abc import Mapping, Sequence
from typing import Any, Literal, get_args, get_origin, get_type_hints
from unicodedata import normalize

from pydantic import BaseModel

from companion.rules import cards
from companion.rules.errors import Malformed
from companion.rules.fields import CURRENCIES
from companion.storage.dates import YEARS, today
from companion.wording.words import decimal, money

Form = Mapping[str, str]

_WHOLE = re.compile(r"\+?(\d{1,15}|\d{1,3}(?:,\d{3}){1,4})")
_AMOUNT = re.compile(
    r"(?P<before>[^\d.,\s]*) ?(?=[.,]?\d)(?P<units>\d{0,9})(?:[.,](?P<hundredths>\d{0,2}))?"
    r" ?(?P<after>[^\d\s]*?)\.?"
)
_CENTS = ("c", "¢", "ct", "cts", "cent", "cents")
_WHOLE_UNITS = {
    "£": ("£", "gbp", "pound", "pounds"),
    "$": ("$", "usd", "dollar", "dollars"),
    "€": ("€", "eur", "euro", "euros"),
}
_SMALL_UNITS = {"£": ("p", "penny", "pence"), "$": _CENTS, "€": _CENTS}


def whole(text: str | None) -> int | str:
    """Return the whole number that was typed, or else the text itself, for the rules to refuse."""
    text = (text or "").strip()
    return int(text.replace(",", "")) if _WHOLE.fullmatch(text) else text


def wholes(form: Form, *names: str) -> dict[str, object]:
    """Read the named fields as whole numbers, leaving out any that the form lacks."""
    return {name: whole(form[name]) for name in names if name in form}


def terms(form: Form, model: type[BaseModel]) -> dict[str, object]:
    """Return the form's values for a model's fields, each converted to that field's type."""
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
    """Return the form's `chip_value`, in pence or cents, and its `currency`."""
    chosen = form.get("currency", "")
    currency = chosen if chosen in CURRENCIES else "£"
    return {
        "chip_value": pence(form, "chip_value", currency, "A chip’s value"),
        "currency": currency,
    }


def pence(form: Form, field: str, currency: str, what: str) -> int:
    """Read a sum of money, which is 0 if the box is empty, or raise `Malformed`.

    Any unit that is typed must belong to the currency. `what` names the sum in a refusal.
    """
    text = " ".join(normalize("NFKC", form.get(field, "")).lower().split()) or "0"
    examples = f"{money(10, currency)} or {money(150, currency)}"
    small_change = "pence" if currency == "£" else "cents"
    unreadable = f"{what} must be in whole {small_change}, such as {examples}."
    amount = _AMOUNT.fullmatch(text)
    if not amount or (amount["before"] and amount["after"]) or text.startswith(("-", "−")):
        raise Malformed({field: unreadable})
    word = amount["before"] or amount["after"]
    units, hundredths = int(amount["units"] or 0), amount["hundredths"] or ""
    if word and word not in (*_WHOLE_UNITS[currency], *_SMALL_UNITS[currency]):
        advice = f"Choose it, or type an amount in {currency}, such as {examples}."
        raise Malformed({field: f"Is that another currency? {advice}"})
    if word in _SMALL_UNITS[currency]:
        if hundredths:
            raise Malformed({field: unreadable})
        return units
    if units and not word and not hundredths:
        either = f"{money(units, currency)} or {currency}{units:,}"
        raise Malformed({field: f"Is that {either}? Type it in one of those ways."})
    return units * 100 + int(hundredths.ljust(2, "0"))


def horses(form: Form, old: Sequence[str]) -> list[str]:
    """Return the horses picked on the form, each in the position of the `old` one it replaces."""
    return list(cards.in_place_of(old, _picked_horses(form)))


def with_allowed_horses(form: Form) -> dict[str, str]:
    """Return the form with its horses adjusted, if the latest pick made a set that is not allowed.

    The field `horses_shown` has the horses as they were before that pick.
    """
    shown = form.get("horses_shown", "").split()
    if not (set(shown) <= cards.CARDS.keys() and cards.are_allowed_horses(shown)):
        return dict(form.items())
    allowed = cards.repick(shown, _picked_horses(form), "of_a_kind" in form)
    return dict(form.items()) | as_fields({"horses": allowed})


def _picked_horses(form: Form) -> list[str]:
    ranks = {suit: form.get(f"horse_{suit}", "") for suit in cards.SUITS}
    return [rank + suit for suit, rank in ranks.items() if rank in cards.RANKS]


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
    """Return the year in the form's "year" field, or None (meaning all time) if it is empty."""
    asked = whole(form.get("year"))
    if asked and isinstance(asked, str):
        raise Malformed({"year": "The year must be a number, such as 2026."})
    return int(asked) if asked else None


def past_date(form: Form) -> dt.date:
    """Return the date in the field "date", which must not be in the future."""
    try:
        day = dt.date.fromisoformat(form.get("date", "").strip())
    except ValueError:
        day = dt.date.min
    if day.year not in YEARS:
        raise Malformed({"date": "Give the date as year, month and day, such as 2024-03-04."})
    if day > today():
        raise Malformed({"date": "That date is in the future."})
    return day
