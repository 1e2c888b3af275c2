"""Parsing dates as people write them, and asking the banker about ambiguous ones like 04/03/05."""

import calendar
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import date, datetime
from functools import lru_cache

from companion.leagues.paste.cells import quoted
from companion.leagues.paste.questions import Questions
from companion.storage.dates import YEARS
from companion.wording import words
from companion.wording.sentence import say

# The formats have only spaces between their parts, because `_bare` removes all other punctuation.
_CERTAIN = (
    *("%Y %m %d", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y", "%Y %B %d", "%Y %b %d"),
    *("%d %B %y", "%d %b %y", "%B %d %y", "%b %d %y"),
)
_ORDERS = {
    "day_first": ("%d %m %Y", "%d %m %y"),
    "month_first": ("%m %d %Y", "%m %d %y"),
    "year_first": ("%y %m %d",),
}
_MONTHS = {month.lower() for month in (*calendar.month_name, *calendar.month_abbr)}

_THREE_PARTS = re.compile(r"(\d+ (\d\d?|[^\W\d]+)|[^\W\d]{3,9} \d\d?) (\d\d?|\d{4})")
_FULL_YEAR = re.compile(r"\d{4}")
_IN_ANY_ORDER = re.compile(r"\d\d? \d\d? \d+")
_WEEKDAY = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*")
_TIME = re.compile(r"[ t]\d{1,2}:\d\d.*")
_ORDINAL = re.compile(r"(?<=\d)(st|nd|rd|th|er)\b| (of|de)\b")
_PUNCTUATION = re.compile(r"[-/.,\s]+")

Dates = dict[str, date]
"""A map from the text of a cell to the date that it means."""


def looks_like_date(text: str) -> bool:
    """Return whether this has the three parts of a date. It may still not be a real one."""
    return bool(_THREE_PARTS.fullmatch(_bare(text)))


def read_dates(texts: Iterable[str], today: date, questions: Questions) -> Dates:
    """Map each text to the date that it means, leaving out any text that is not a date.

    All-numeric dates must all have their day, month and year in the same order. The banker is asked
    if that order is ambiguous.
    """
    bare = {text: _bare(text) for text in dict.fromkeys(texts) if looks_like_date(text)}
    numbers = {text: parts for text, parts in bare.items() if _IN_ANY_ORDER.fullmatch(parts)}
    others = {text: parts for text, parts in bare.items() if text not in numbers}
    by_order = {order: _read(numbers, formats) for order, formats in _ORDERS.items()}
    past = {
        order: {text: day for text, day in dates.items() if day <= today}
        for order, dates in by_order.items()
    }
    return _read(others, _CERTAIN) | by_order[_order_of(list(numbers), past, questions)]


def why_not_a_date(text: str) -> str:
    """Return an error message for a text that could not be read as a date."""
    if not text:
        return "It has no date."
    if looks_like_date(text) and set(re.findall(r"[^\W\d]+", _bare(text))) - _MONTHS:
        cause = "has no English month. Write the dates in figures, such as 2024-03-04."
    else:
        cause = (
            "is not a date with a day, a month and a year, such as 4 March 2024 or 2024-03-04, "
            "in the same order as the others."
        )
    return say("{} {}", quoted(text), cause)


def _order_of(texts: list[str], past: dict[str, Dates], questions: Questions) -> str:
    """Return which order these dates use, such as "day_first". Ask the banker if several fit.

    `past` maps each order to the dates that it gives, leaving out any date in the future.
    """
    best = max(past, key=lambda order: len(past[order]))
    # An order that only one date rules out is still offered, since that date may be a slip.
    possible = [order for order in past if len(past[order]) >= len(texts) - 1]

    def dates_of(text: str) -> dict[str, date]:
        return {order: past[order][text] for order in possible if text in past[order]}

    example = max(texts, key=lambda text: len(set(dates_of(text).values())), default="")
    if len(past[best]) < len(texts) or len(set(dates_of(example).values())) < 2:
        return best
    labels = {order: words.date(day) for order, day in dates_of(example).items()}
    return questions.ask("order", say("Which date is {}?", quoted(example)), labels) or best


def _read(bare_texts: Mapping[str, str], formats: Sequence[str]) -> Dates:
    unread = dict(bare_texts)
    dates = {}
    # The formats are the outer loop because `strptime` keeps only five of them compiled.
    for pattern in formats:
        for text, bare in list(unread.items()):
            if ("%Y" in pattern) != bool(_FULL_YEAR.search(bare)):
                continue
            with suppress(ValueError):
                day = datetime.strptime(bare, pattern).date()  # noqa: DTZ007
                if day.year in YEARS:
                    dates[text] = day
                    del unread[text]
    return dates


@lru_cache(maxsize=16)
def _bare(text: str) -> str:
    """Return only the day, month and year: "Mon, 4th Sept. 2024 19:30" gives "4 sep 2024"."""
    text = text.lower()
    for extra in (_WEEKDAY, _TIME, _ORDINAL):
        text = extra.sub("", text)
    return re.sub(r"\bsept\b", "sep", _PUNCTUATION.sub(" ", text)).strip()
