"""Reading one typed or pasted cell as chips or a place."""

import re
from functools import lru_cache

from companion.leagues.types import MOST_NET
from companion.rules.errors import Refusal
from companion.rules.fields import MOST_IN_GAME, tidy
from companion.wording.sentence import named, say

_LONGEST_CELL = 200
# A CSV from this app has an apostrophe before any text that a spreadsheet would run as a formula.
_GUARD = re.compile(r"^'(?='*[=+\-@])")
_MINUS_SIGNS = str.maketrans("−–—", "---")
# A whole number may be shown as 3.0 or 3.00. In some countries 3.000 is three thousand.
_WHOLE = re.compile(r"([-+]?) ?(\d{1,15}|[1-9]\d{0,2}(?:[, ]\d{3}){1,4})(?:[.,]00?)?")
_IN_BRACKETS = re.compile(r"\((\d[^)]*)\)")
_NUMBER = r"(?:\d+(?:[., ]\d{3})*(?:[.,]\d+)?|[.,]\d+)(?:E[-+]\d+)?"
_FIGURE = re.compile(rf"[-+(£$€ ]*{_NUMBER} ?[pc¢£$€%]?\)?")
_MONEY = re.compile(r"[£$€¢]|\d ?[pc]$")
_PLACE = re.compile(r"=?(\d{1,2})(?:st|nd|rd|th|\.0?)?=?", re.IGNORECASE)

# A long paste has the same few cells again and again.
_remembered = lru_cache(maxsize=1024)


@_remembered
def clean(cell: str) -> str:
    """Return a cell without stray spaces, cut short if it is longer than any name or title."""
    return _GUARD.sub("", tidy(cell)[:_LONGEST_CELL])


def quoted(cell: str) -> str:
    """Return a cell in quotation marks for a message, cut short if it is long."""
    return say("“{}”", named(cell if len(cell) <= 40 else f"{cell[:40]}…"))


@_remembered
def is_away(cell: str) -> bool:
    """Return whether a player's cell says that they were not in the game."""
    return cell.translate(_MINUS_SIGNS).lower() in ("", "-", "n/a")


def is_figure(cell: str) -> bool:
    """Return whether a cell looks like a number, even a decimal or an amount of money."""
    return len(cell) < 30 and bool(_FIGURE.fullmatch(cell.translate(_MINUS_SIGNS)))


@_remembered
def has_a_digit(cell: str) -> bool:
    return any(map(str.isdigit, cell))


@_remembered
def whole_number(cell: str) -> int | None:
    """Return the whole number in a cell, or None if it holds anything else."""
    text = cell.translate(_MINUS_SIGNS)
    # Accountants write a negative number in brackets.
    if bracketed := _IN_BRACKETS.fullmatch(text):
        text = f"-{bracketed[1]}"
    if whole := _WHOLE.fullmatch(text):
        sign, digits = whole.groups()
        return int(sign + re.sub("[, ]", "", digits))
    return None


def chips(cell: str, player: str) -> int:
    """Parse a cell as a number of chips, or raise a `Refusal` that names `player` and the fault."""
    number = whole_number(cell)
    if number is not None and abs(number) <= MOST_NET:
        return number
    if number is not None:
        cause = "is more chips than any game has"
    elif _MONEY.search(cell):
        cause = "is money. Give chips instead"
    else:
        cause = "is not a whole number of chips"
    raise Refusal(say("{} for {} {}.", quoted(cell), named(player), cause))


def place(cell: str) -> int | None:
    """Parse a place such as "2nd", or raise `Refusal`. A blank, a dash or "n/a" gives None."""
    if is_away(cell):
        return None
    if (found := _PLACE.fullmatch(cell)) and 1 <= int(found[1]) <= MOST_IN_GAME:
        return int(found[1])
    raise Refusal(say("{} is not a place from 1 to {}.", quoted(cell), MOST_IN_GAME))
