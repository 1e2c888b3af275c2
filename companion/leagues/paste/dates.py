"""Reading a column of dates as people write them."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import date, datetime
from typing import Literal

from companion.leagues.paste.grid import SheetRow, quoted
from companion.rules.errors import Refusal

Order = Literal["day_first", "month_first"]

_LIKELY_YEARS = range(1900, 2200)

# The formats have only spaces between their parts, because `_bare` removes all other punctuation.
_UNAMBIGUOUS = (
    *("%Y %m %d", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y"),
    *("%d %B %y", "%d %b %y", "%B %d %y", "%b %d %y"),
)
_DAY_FIRST = ("%d %m %Y", "%d %m %y")
_MONTH_FIRST = ("%m %d %Y", "%m %d %y")

_EITHER_ORDER = re.compile(r"\d\d? \d\d? \d+")
_WEEKDAY = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*")
_TIME = re.compile(r"[ t]\d{1,2}:\d\d.*")
_ORDINAL = re.compile(r"(?<=\d)(st|nd|rd|th)\b( of\b)?")
_PUNCTUATION = re.compile(r"[-/.,\s]+")


class OrderUnknown(Refusal):
    """Every date could be read with its day first or with its month first."""

    def __init__(self, example: str, day_first: date, month_first: date) -> None:
        super().__init__(f"Say which date {quoted(example)} is.", "order")
        self.example, self.day_first, self.month_first = example, day_first, month_first


def read_dates(rows: Sequence[SheetRow], column: int, order: Order | None) -> dict[str, date]:
    """Return the date for each text in the column. `order` is used only if no date settles it."""
    first_rows: dict[str, SheetRow] = {}
    for row in rows:
        first_rows.setdefault(row.cell(column), row)
    bare = {text: _bare(text) for text in first_rows}
    numeric = {text: parts for text, parts in bare.items() if _EITHER_ORDER.fullmatch(parts)}
    others = {text: parts for text, parts in bare.items() if text not in numeric}
    unambiguous = _read(others, _UNAMBIGUOUS)
    day_first, month_first = _read(numeric, _DAY_FIRST), _read(numeric, _MONTH_FIRST)

    readable = {*unambiguous, *day_first, *month_first}
    for text, row in first_rows.items():
        if not text:
            raise row.refusal("It has no date. Every row needs its own.")
        if text not in readable:
            raise row.refusal(
                f"{quoted(text)} is not a date with a day, a month and a year, "
                "such as 4 March 2024."
            )
    only_day_first = next((text for text in numeric if text not in month_first), None)
    only_month_first = next((text for text in numeric if text not in day_first), None)
    if only_day_first and only_month_first:
        raise first_rows[only_month_first].refusal(
            f"{quoted(only_month_first)} has its month first, but {quoted(only_day_first)} in row "
            f"{first_rows[only_day_first].number:,} has its day first. Write them all one way."
        )
    if only_day_first:
        order = "day_first"
    elif only_month_first:
        order = "month_first"
    elif order is None:
        for text in numeric:
            if day_first[text] != month_first[text]:
                raise OrderUnknown(text, day_first[text], month_first[text])
    return unambiguous | (month_first if order == "month_first" else day_first)


def _read(bare_texts: Mapping[str, str], formats: Sequence[str]) -> dict[str, date]:
    """Return the date for each text whose bare form is in one of the formats."""
    unread = dict(bare_texts)
    dates = {}
    # The formats are the outer loop because `strptime` keeps only five of them compiled.
    for pattern in formats:
        for text, bare in list(unread.items()):
            with suppress(ValueError):
                day = datetime.strptime(bare, pattern).date()  # noqa: DTZ007
                if day.year in _LIKELY_YEARS:
                    dates[text] = day
                    del unread[text]
    return dates


def _bare(text: str) -> str:
    """Return only the day, month and year: "Mon, 4th Sept. 2024 19:30" gives "4 sep 2024"."""
    text = text.lower()
    for extra in (_WEEKDAY, _TIME, _ORDINAL):
        text = extra.sub("", text)
    return re.sub(r"\bsept\b", "sep", _PUNCTUATION.sub(" ", text)).strip()
