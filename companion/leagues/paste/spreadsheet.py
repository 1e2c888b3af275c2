"""Splitting pasted text into a row of headings and the rows below it."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from companion.leagues.paste import cells, dates
from companion.rules.errors import Refusal
from companion.wording.sentence import say

MOST_BYTES = 1024 * 1024
MOST_ROWS = 20_000
MOST_COLUMNS = 500
TOO_LARGE = "That is more than 1 MiB, the most that can be pasted at once. Paste it in parts."

_SEPARATORS = "\t;,"
_MOST_ROWS_ABOVE_RESULTS = 50
# A spreadsheet may turn a straight quotation mark into a curly one as it is typed.
_DITTO_MARKS = {'"', "“", "”", "„", "″", "〃", "''", "ditto", "Ditto"}
# Excel and Google Sheets put a cell on the clipboard in quotation marks if it has a line break.
_QUOTED_BETWEEN_TABS = re.compile(r'(?<![^\t\n])"(?=\s*[^\s"]|"")((?:[^"\t]|"")*+)"(?![^\t\n])')


class Row(NamedTuple):
    number: int
    """Its number as the spreadsheet shows it, if the paste began at row 1."""
    cells: dict[int, str]
    """The cells that are not blank, by their column's index."""
    width: int = 0
    """How many cells it has, blank or not."""

    def cell(self, column: int | None) -> str:
        return "" if column is None else self.cells.get(column, "")

    def refusal(self, cause: str) -> Refusal:
        """Return a refusal that names this row and then gives the cause."""
        return Refusal(say("Row {:,}: {}", self.number, cause))


class Spreadsheet(NamedTuple):
    titles: list[Row]
    """The rows above the headings."""
    headings: Row
    rows: list[Row]
    columns: dict[int, list[str]]
    """The cells of each column, leaving out blank cells and wholly empty columns."""


def read_spreadsheet(text: str) -> Spreadsheet:
    """Return the spreadsheet in this text, or raise a `Refusal` that says why there is none."""
    text = io.StringIO(text.removeprefix("\N{BYTE ORDER MARK}"), newline=None).read()
    if len(text.encode(errors="replace")) > MOST_BYTES:
        raise Refusal(TOO_LARGE)
    separator = _separator_of(text)
    lines = list(islice(_split(text, separator), MOST_ROWS + _MOST_ROWS_ABOVE_RESULTS + 1))
    top = [_cleaned(*line) for line in lines[:_MOST_ROWS_ABOVE_RESULTS]]
    start = top.index(_headings_among(top)) + 1
    if len(lines) - start > MOST_ROWS:
        raise Refusal(f"That is more than {MOST_ROWS:,} rows. Paste them in parts.")

    headings, *rows = _without_ditto_marks(_cleaned(*line) for line in lines[start - 1 :])
    if not rows:
        raise headings.refusal("There are no results under these headings.")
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
    return Spreadsheet(top[: start - 1], headings, rows, dict(sorted(columns.items())))


def _separator_of(text: str) -> str:
    """Return a tab if the first lines have one, or else the commoner of semicolon and comma."""
    opening = "".join(islice(filter(str.strip, io.StringIO(text)), _MOST_ROWS_ABOVE_RESULTS))
    outside_quotes = re.sub(r'"[^"\n]*"', "", opening)
    return "\t" if "\t" in outside_quotes else max(_SEPARATORS, key=outside_quotes.count)


def _split(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Yield the number and the cells of each row that has anything in it."""
    rows = _clipboard_rows(text) if separator == "\t" else _csv_rows(text, separator)
    number = 0
    try:
        for number, raw in enumerate(rows, 1):
            if "".join(raw[MOST_COLUMNS:]).strip():
                raise Row(number, {}).refusal(f"It has more than {MOST_COLUMNS} columns.")
            if "".join(raw).strip():
                yield number, raw
    except csv.Error:
        cause = "It has a quotation mark out of place, or a cell that is far too long."
        raise Row(number + 1, {}).refusal(cause) from None


def _clipboard_rows(text: str) -> Iterator[list[str]]:
    """Split tab-separated text that was copied from a spreadsheet into rows of cells.

    Quotation marks are kept as ordinary characters, except around a cell with a line break.
    """

    def on_one_line(cell: re.Match[str]) -> str:
        return cell[1].replace("\n", " ").replace('""', '"') if "\n" in cell[1] else cell[0]

    return (line.split("\t") for line in _QUOTED_BETWEEN_TABS.sub(on_one_line, text).split("\n"))


def _csv_rows(text: str, separator: str) -> Iterator[list[str]]:
    """Split CSV. A quotation mark that was typed as a cell by itself is kept, as a ditto mark."""
    ditto_or_quoted = rf'(?<![^{separator}\n]) *+"(?:( *)(?![^{separator}\n])|(?:[^"]|"")*+")'
    text = re.sub(ditto_or_quoted, lambda cell: cell[0] if cell[1] is None else "〃", text)
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)


def _cleaned(number: int, raw: list[str]) -> Row:
    filled = {column: cells.clean(cell) for column, cell in enumerate(raw) if cell.strip()}
    return Row(number, filled, len(raw))


def _without_ditto_marks(rows: Iterable[Row]) -> Iterator[Row]:
    """Yield the rows with each ditto mark replaced by the cell above it.

    A ditto mark under a date becomes a blank instead. A blank also means the same date, and the
    rows that do have a date then still show where each game starts.
    """
    above = Row(0, {})
    for row in rows:
        for column in [column for column, cell in row.cells.items() if cell in _DITTO_MARKS]:
            if column in above.cells and not dates.looks_like_date(above.cells[column]):
                row.cells[column] = above.cells[column]
            else:
                del row.cells[column]
        yield row
        above = row


def _headings_among(rows: list[Row]) -> Row:
    """Return the row of headings, or raise `Refusal` if there is none.

    Among the rows above the first result, it is the row with the most cells of text.
    """
    above: list[Row] = []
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


def _likeness_to_headings(row: Row) -> tuple[int, bool]:
    words = [
        cell for cell in row.cells.values() if not (cells.is_figure(cell) or cells.is_away(cell))
    ]
    return len(words), not dates.looks_like_date(row.cell(0))
