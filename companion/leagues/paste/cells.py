"""Reading one typed or pasted cell as chips or a place."""

import re
from functools import lru_cache

from companion.leagues.types import MOST_NET
from companion.rules.errors import Refusal
from companion.rules.fields import MOST_IN_GAME, tidy

_LONGEST_CELL = 200
# A CSV from this app has an apostrophe before any text that a spreadsheet would run as a formula.
_GUARD = re.compile(r"^'(?='*[=+\-@])")
_MINUS_SIGNS = str.maketrans("−–—", "---")
# Programs write a whole number as 3.0, whereas 3.00 is likely to be money.
_WHOLE = re.compile(r"([-+]?) ?(\d{1,15}|[1-9]\d{0,2}(?:[, ]\d{3}){1,4})(?:[.,]0)?")
_IN_BRACKETS = re.compile(r"\((\d[^)]*)\)")
_FIGURE = re.compile(r"[-+(£$€ ]*(?:\d+(?:[., ]\d{3})*(?:[.,]\d+)?|[.,]\d+) ?[pc¢£$€%]?\)?")
_MONEY = re.compile(r"[£$€¢]|\d ?[pc]$")
_PLACE = re.compile(r"=?(\d{1,2})(?:st|nd|rd|th|\.0?)?=?", re.IGNORECASE)


def clean(cell: str) -> str:
    """Return a cell without stray spaces, cut short if it is longer than any name or title."""
    return _GUARD.sub("", tidy(cell)[:_LONGEST_CELL])


def quoted(cell: str) -> str:
    """Return a cell in quotation marks for a message, cut short if it is long."""
    return f"“{cell}”" if len(cell) <= 40 else f"“{cell[:40]}…”"


def is_away(cell: str) -> bool:
    return cell.translate(_MINUS_SIGNS).lower() in ("", "-", "n/a")


def is_figure(cell: str) -> bool:
    """Return whether a cell holds a number of any kind. It may still be refused as chips."""
    return len(cell) < 30 and bool(_FIGURE.fullmatch(cell.translate(_MINUS_SIGNS)))


def has_a_digit(cell: str) -> bool:
    return any(map(str.isdigit, cell))


# A long paste has the same few figures again and again.
@lru_cache(maxsize=1024)
def whole_number(cell: str) -> int | None:
    text = cell.translate(_MINUS_SIGNS)
    # Accountants write a negative number in brackets.
    if bracketed := _IN_BRACKETS.fullmatch(text):
        text = f"-{bracketed[1]}"
    if whole := _WHOLE.fullmatch(text):
        sign, digits = whole.groups()
        return int(sign + re.sub("[, ]", "", digits))
    return None


def chips(cell: str, player: str) -> int:
    """Return the chips in this player's cell, or raise a `Refusal` that says why it has none."""
    number = whole_number(cell)
    if number is not None and abs(number) <= MOST_NET:
        return number
    if number is not None:
        cause = "is more chips than any game has"
    elif _MONEY.search(cell):
        cause = "is money. Give chips instead"
    else:
        cause = "is not a whole number of chips"
    raise Refusal(f"{quoted(cell)} for {player} {cause}.")


def place(cell: str) -> int | None:
    if is_away(cell):
        return None
    if (found := _PLACE.fullmatch(cell)) and 1 <= int(found[1]) <= MOST_IN_GAME:
        return int(found[1])
    raise Refusal(f"{quoted(cell)} is not a place from 1 to {MOST_IN_GAME}.")
