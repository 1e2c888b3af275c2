"""Splitting pasted text into a row of headings and the rows below it."""

import csv
import io
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from companion.leagues.paste import cells, dates
from companion.rules.errors import Refusal

MOST_BYTES = 1024 * 1024
MOST_ROWS = 20_000
MOST_COLUMNS = 500
TOO_LARGE = "That is more than 1 MiB, the most that can be pasted at once. Paste it in parts."

_SEPARATORS = "\t;,"
_MOST_ROWS_ABOVE_RESULTS = 50


class SheetRow(NamedTuple):
    number: int
    """Its line in the pasted text, counting from 1."""
    cells: dict[int, str]
    """The cells that are not blank, by their column's index."""
    width: int = 0
    """How many cells it has, blank or not."""

    def cell(self, column: int | None) -> str:
        return "" if column is None else self.cells.get(column, "")

    def refusal(self, cause: str) -> Refusal:
        return Refusal(f"Row {self.number:,}: {cause}")


class Sheet(NamedTuple):
    titles: list[SheetRow]
    """The rows above the headings."""
    headings: SheetRow
    rows: list[SheetRow]
    columns: dict[int, list[str]]
    """The cells of each column that has a heading or anything else in it, without its blanks."""


def read_sheet(text: str) -> Sheet:
    """Return the sheet in this text, or raise a `Refusal` that says why there is none."""
    text = io.StringIO(text.removeprefix("\N{BYTE ORDER MARK}"), newline=None).read()
    if len(text.encode(errors="replace")) > MOST_BYTES:
        raise Refusal(TOO_LARGE)
    separator = _separator_of(text)
    lines = list(islice(_split(text, separator), MOST_ROWS + _MOST_ROWS_ABOVE_RESULTS + 1))
    top = [_cleaned(*line) for line in lines[:_MOST_ROWS_ABOVE_RESULTS]]
    headings = _headings_among(top)
    start = top.index(headings) + 1
    if len(lines) - start > MOST_ROWS:
        raise Refusal(f"That is more than {MOST_ROWS:,} rows. Paste them in parts.")

    rows = [_cleaned(*line) for line in lines[start:]]
    columns: dict[int, list[str]] = {column: [] for column in headings.cells}
    for row in rows:
        # Among commas even a blank cell too many matters, as it may be all that shows a 1,200.
        width = row.width if separator == "," else max(row.cells, default=0) + 1
        if width > headings.width:
            raise row.refusal(
                "It has more cells than there are headings. "
                "If a cell has a comma in it, put that cell in quotation marks."
            )
        for column, cell in row.cells.items():
            columns.setdefault(column, []).append(cell)
    return Sheet(top[: start - 1], headings, rows, dict(sorted(columns.items())))


def _separator_of(text: str) -> str:
    """Return whichever separator the first lines have most of. A title may have any of them."""
    opening = "".join(islice(filter(str.strip, io.StringIO(text)), _MOST_ROWS_ABOVE_RESULTS))
    outside_quotes = "".join(opening.split('"')[::2])
    return "\t" if "\t" in outside_quotes else max(_SEPARATORS, key=outside_quotes.count)


def _split(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Yield the number and the cells of each row that has anything in it."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    number = 1
    try:
        for raw in reader:
            if "".join(raw[MOST_COLUMNS:]).strip():
                raise SheetRow(number, {}).refusal(f"It has more than {MOST_COLUMNS} columns.")
            if "".join(raw).strip():
                yield number, raw
            number = reader.line_num + 1
    except csv.Error:
        cause = "It has a quotation mark out of place, or a cell that is far too long."
        raise SheetRow(number, {}).refusal(cause) from None


def _cleaned(number: int, raw: list[str]) -> SheetRow:
    filled = {column: cells.clean(cell) for column, cell in enumerate(raw) if cell.strip()}
    return SheetRow(number, filled, len(raw))


def _headings_among(rows: list[SheetRow]) -> SheetRow:
    """Return the row with the most words, of those above the first result."""
    above: list[SheetRow] = []
    has_a_date = False
    for row in rows:
        # A result has a figure and a date, though the date may be at the head of its column.
        has_a_date = has_a_date or any(map(dates.looks_like_date, row.cells.values()))
        if has_a_date and any(map(cells.is_figure, row.cells.values())):
            break
        above.append(row)
    headings = max(reversed(above), key=_likeness_to_headings, default=None)
    if headings is None or headings.width < 2:
        raise Refusal(
            "The first row must have a heading for each column, such as Date, Ann, Bob. "
            "Put tabs, commas or semicolons between them."
        )
    return headings


def _likeness_to_headings(row: SheetRow) -> tuple[int, bool]:
    words = [
        cell for cell in row.cells.values() if not (cells.is_figure(cell) or cells.is_away(cell))
    ]
    return len(words), not dates.looks_like_date(row.cell(0))
