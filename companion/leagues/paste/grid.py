"""Splitting pasted text into headings and rows, and setting aside the rows that are no results."""

import csv
import io
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from companion.rules.errors import Refusal
from companion.rules.fields import tidy
from companion.rules.names import name_key

MOST_BYTES = 1024 * 1024
MOST_ROWS = 20_000
TOO_LARGE = "That is more than 1 MiB, the most that can be pasted at once. Paste it in parts."

_SEPARATORS = "\t,;"
_MOST_ROWS_ABOVE_HEADINGS = 50
_MOST_COLUMNS = 500
_TOTAL = re.compile(r"(sub|grand|season|year)?\W*totals?\W*(chips|net)?\W*", re.IGNORECASE)
# A CSV from this app has an apostrophe before any text that a spreadsheet would run as a formula.
_GUARD = re.compile(r"^'(?=[=+\-@])")


class SheetRow(NamedTuple):
    number: int
    """Its line in the pasted text, counting from 1."""
    cells: dict[int, str]
    """The cells that are not blank, under their column's index."""

    def cell(self, column: int | None) -> str:
        return "" if column is None else self.cells.get(column, "")

    def refusal(self, cause: str) -> Refusal:
        return Refusal(f"Row {self.number:,}: {cause}", "results")


class Grid(NamedTuple):
    headings: SheetRow
    rows: list[SheetRow]
    skipped: list[str]
    """Words for each row that was set aside, such as "Row 9, a total"."""

    def column(self, *names: str) -> int | None:
        """Return the index of the column headed by the first of these names that there is."""
        for name in names:
            found = [i for i, cell in self.headings.cells.items() if _key(cell) == _key(name)]
            if len(found) > 1:
                raise self.headings.refusal(f"Two columns are headed {name}. Keep only one.")
            if found:
                return found[0]
        return None


def read_grid(text: str) -> Grid:
    text = io.StringIO(text.removeprefix("\N{BYTE ORDER MARK}"), newline=None).read()
    if len(text.encode()) > MOST_BYTES:
        raise Refusal(TOO_LARGE, "results")
    lines = io.StringIO(text).readlines()
    separator, headings, last_heading_line = _find_headings(lines)
    skipped = [
        f"Row {number}, above the headings: {quoted(words)}"
        for number, line in enumerate(lines[: headings.number - 1], 1)
        if (words := tidy(line).strip(f'{_SEPARATORS} "'))
    ]
    grid = Grid(headings, [], skipped)
    labels = [grid.column("Date"), grid.column("Player", "Name"), grid.column("Game", "Table")]
    last_column = max(headings.cells)
    if last_column >= _MOST_COLUMNS:
        raise headings.refusal(f"There can be {_MOST_COLUMNS} columns at most.")

    for count, row in enumerate(_rows(lines, separator, after=last_heading_line), 1):
        if count > MOST_ROWS:
            raise row.refusal(f"Only {MOST_ROWS:,} rows fit at once. Paste them in parts.")
        first_cell = next(iter(row.cells.values()))
        if is_total(first_cell) or any(is_total(row.cell(column)) for column in labels):
            skipped.append(f"Row {row.number:,}, a total")
        elif row.cells == headings.cells:
            skipped.append(f"Row {row.number:,}, the headings again")
        elif len(row.cells) == 1:
            skipped.append(f"Row {row.number:,}, which has only {quoted(first_cell)}")
        elif max(row.cells) > last_column:
            raise row.refusal(
                "It has more cells than there are headings. "
                "If a cell has a comma in it, put that cell in quotation marks."
            )
        else:
            grid.rows.append(row)
    return grid


def is_total(cell: str) -> bool:
    return bool(_TOTAL.fullmatch(cell))


def quoted(cell: str) -> str:
    """Return a cell in quotation marks for a message, cut short if it is long."""
    return f"“{cell}”" if len(cell) <= 40 else f"“{cell[:40]}…”"


def _key(heading: str) -> str:
    """Return a heading without its case or punctuation, so that "net_chips" is "Net chips"."""
    return re.sub(r"[\W_]", "", name_key(heading))


def _find_headings(lines: list[str]) -> tuple[str, SheetRow, int]:
    """Return the separator, the row of headings, and the last line that the row takes up.

    The headings are the first row with three cells or more, of which one is "Date".
    """
    for separator in _SEPARATORS:
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        number = 1
        try:
            for cells in islice(reader, _MOST_ROWS_ABOVE_HEADINGS):
                row = _row(number, cells)
                if len(row.cells) >= 3 and any(_key(cell) == "date" for cell in row.cells.values()):
                    return separator, row, reader.line_num
                number = reader.line_num + 1
        except csv.Error:
            continue
    raise Refusal(
        "No row of headings was found. Start with one that has Date, and then either a name for "
        "each player, or Player and Net chips. Put tabs, commas or semicolons between them.",
        "results",
    )


def _rows(lines: list[str], separator: str, after: int) -> Iterator[SheetRow]:
    """Yield the rows that are not empty, starting after line number `after`."""
    reader = csv.reader(lines[after:], delimiter=separator, skipinitialspace=True, strict=True)
    number = after + 1
    try:
        for cells in reader:
            row = _row(number, cells)
            if row.cells:
                yield row
            number = after + reader.line_num + 1
    except csv.Error:
        cause = "It has a quotation mark out of place, or a cell that is far too long."
        raise SheetRow(number, {}).refusal(cause) from None


def _row(number: int, cells: list[str]) -> SheetRow:
    return SheetRow(
        number, {column: _clean(cell) for column, cell in enumerate(cells) if cell.strip()}
    )


# A long paste has the same few names and figures over and over.
@lru_cache(maxsize=256)
def _clean(cell: str) -> str:
    return _GUARD.sub("", tidy(cell))
