"""Reading one pasted cell as chips, a place or a name."""

import re
from functools import lru_cache

from companion.leagues.paste.grid import SheetRow, quoted
from companion.leagues.types import MOST_NET, parse_member_name
from companion.rules.errors import Refusal
from companion.rules.fields import MOST_IN_GAME

_MINUS_SIGNS = str.maketrans("−–", "--")
# Programs write a whole number as 3.0, whereas 3.00 is likely to be money.
_WHOLE = re.compile(r"([-+]?) ?(\d{1,15}|[1-9]\d{0,2}(?:[, ]\d{3}){1,4})(?:\.0)?")
_IN_BRACKETS = re.compile(r"\((\d[^)]*)\)")
_FIGURE = re.compile(r"[-+(£$€ ]*[.,]?\d[-+\d.,/ eE]*[pc¢£$€%)]*")
_MONEY = re.compile(r"[£$€¢]|\d ?[pc]$")
_PLACE = re.compile(r"=?(\d{1,2})(?:st|nd|rd|th|\.0?)?=?", re.IGNORECASE)


def is_figure(cell: str) -> bool:
    """Whether a cell holds a number of any kind. It may still be refused as chips."""
    return bool(_FIGURE.fullmatch(cell.translate(_MINUS_SIGNS)))


def chips(row: SheetRow, column: int, player: str) -> int:
    cell = row.cell(column)
    number = _whole_number(cell)
    if number is not None and abs(number) <= MOST_NET:
        return number
    if not cell:
        raise row.refusal(f"It has no chips for {player}.")
    if number is not None:
        cause = "is more chips than any game has"
    elif _MONEY.search(cell):
        cause = "is money. Give chips instead"
    elif is_figure(cell):
        cause = "is not a whole number of chips"
    else:
        cause = "is not a whole number of chips. Give none for somebody who was away"
    raise row.refusal(f"{quoted(cell)} for {player} {cause}.")


def place(row: SheetRow, column: int | None) -> int | None:
    cell = row.cell(column)
    if not cell:
        return None
    if (found := _PLACE.fullmatch(cell)) and 1 <= int(found[1]) <= MOST_IN_GAME:
        return int(found[1])
    raise row.refusal(f"{quoted(cell)} is not a place from 1 to {MOST_IN_GAME}.")


def name(row: SheetRow, column: int) -> str:
    try:
        return _checked_name(row.cell(column))
    except Refusal as cause:
        raise row.refusal(f"{quoted(row.cell(column))} will not do as a name. {cause}") from None


# These two are cached because a long paste has the same few names and figures over and over.
_checked_name = lru_cache(maxsize=1024)(parse_member_name)


@lru_cache(maxsize=256)
def _whole_number(cell: str) -> int | None:
    text = cell.translate(_MINUS_SIGNS)
    # Accountants write a negative number in brackets.
    if bracketed := _IN_BRACKETS.fullmatch(text):
        text = f"-{bracketed[1]}"
    if whole := _WHOLE.fullmatch(text):
        sign, digits = whole.groups()
        return int(sign + re.sub("[, ]", "", digits))
    return None
