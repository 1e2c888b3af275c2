"""Reading a spreadsheet into a flat list of scores, whichever of three layouts it has.

The layouts are a row for each player in each game, a row for each game, and a column for each date.
"""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from companion.leagues.paste import cells
from companion.leagues.paste.cells import quoted
from companion.leagues.paste.columns import (
    ROLES,
    Role,
    Roles,
    column_name,
    headings_across,
    labels_a_summary,
)
from companion.leagues.paste.dates import looks_like_date
from companion.leagues.paste.spreadsheet import Row, Spreadsheet
from companion.leagues.scoring import repeated_name
from companion.rules.errors import Refusal
from companion.wording import words
from companion.wording.sentence import say

_CHIPS: tuple[Role, ...] = ("net", "final", "players_chips", "dates_chips")
_WHAT_IS_NEEDED = (
    "Use the menus to say what each column holds. A sheet needs Date, Player and one column of "
    "chips; or Date and “A player’s chips” for each player; or Player and “A date’s chips” for "
    "each date."
)

_Columns = dict[Role, list[int]]


class Mark(NamedTuple):
    """One player's score in one game, as text from the spreadsheet."""

    row: Row
    name: str
    chips: str
    date: str
    title: str = ""
    game: tuple[int | str, ...] = ()
    """A key that is shared by one game's scores, and differs for other games on the same date."""
    place: str = ""
    after_a_gap: bool = False
    """Whether a blank row or a new label suggests that another game starts here."""


def marks_of(spreadsheet: Spreadsheet, roles: Roles, skipped: list[str]) -> list[Mark]:
    """Return every score in the spreadsheet, and add a note to `skipped` for each row left out."""
    columns: _Columns = {role: [] for role in ROLES}
    for column, role in roles.items():
        columns[role].append(column)
    if unsure := [column_name(spreadsheet, column) for column in columns["unsure"]]:
        raise Refusal(say("Use the menus to say what is under {}.", words.listed(unsure)))
    for role in ("date", "player", "place"):
        if len(columns[role]) > 1:
            raise Refusal(f"Only one column can be {ROLES[role]}. Set the others to Ignore.")
    used = {role for role in roles.values() if role != "ignore"}
    chips = {column for role in _CHIPS for column in columns[role]}
    rows = {row.number for row in _rows_with_chips(spreadsheet, chips, skipped)}

    if used - {"game", "place", "net", "final"} == {"date", "player"} and len(chips) == 1:
        marks = _a_row_for_each_player(spreadsheet, columns, *chips)
    elif used - {"game"} == {"date", "players_chips"} and len(chips) > 1:
        marks = _a_row_for_each_game(spreadsheet, columns)
    elif used == {"player", "dates_chips"}:
        marks = _dates_across(spreadsheet, columns, skipped)
        return [mark for mark in marks if mark.row.number in rows]
    else:
        raise Refusal(_WHAT_IS_NEEDED)
    return _without_footer([mark for mark in marks if mark.row.number in rows], skipped)


def _rows_with_chips(
    spreadsheet: Spreadsheet, chips: set[int], skipped: list[str]
) -> Iterator[Row]:
    """Yield the rows that have a figure or a dash in any column of chips."""
    for row in spreadsheet.rows:
        filled = {row.cells[column] for column in chips & row.cells.keys()}
        present = [cell for cell in filled if not cells.is_away(cell)]
        if row.cells == spreadsheet.headings.cells:
            skipped.append(f"Row {row.number:,}, the headings again")
        elif any(map(cells.has_a_digit, present)) or (filled and not present):
            yield row
        elif len(present) > 1 and not any(map(looks_like_date, row.cells.values())):
            raise row.refusal("It looks like new headings. Paste each part of the sheet by itself.")
        else:
            skipped.append(f"Row {row.number:,}, which has no chips")


def _without_footer(marks: list[Mark], skipped: list[str]) -> list[Mark]:
    """Leave out any undated rows that come after the last game, such as "Average"."""
    undated = takewhile(lambda mark: not cells.has_a_digit(mark.date), reversed(marks))
    end = len(marks) - len(list(undated))
    if end == 0:
        return marks  # No row has a date. They are all kept, to be refused for that.
    footer = dict.fromkeys(mark.row.number for mark in marks[end:])
    skipped += [f"Row {number:,}, which has no date" for number in footer]
    return marks[:end]


def _with_dates(spreadsheet: Spreadsheet, column: int) -> Iterator[tuple[Row, str]]:
    """Yield each row with the text of its date.

    A blank date repeats the date above, except in a row labelled "Total" or the like.
    """
    date = ""
    for row in spreadsheet.rows:
        if column in row.cells:
            date = row.cells[column]
            yield row, date
        else:
            yield row, "" if any(map(labels_a_summary, row.cells.values())) else date


def _a_row_for_each_player(
    spreadsheet: Spreadsheet, columns: _Columns, chips: int
) -> Iterator[Mark]:
    [dates], [player] = columns["date"], columns["player"]
    place, labels = next(iter(columns["place"]), None), {dates, *columns["ignore"]}
    above = spreadsheet.headings
    games: dict[int, str] = {}
    for row, date in _with_dates(spreadsheet, dates):
        # Where the date is left blank, as in merged cells, so is the game that it goes with.
        if dates in row.cells:
            games = {}
        games = {column: row.cell(column) or games.get(column, "") for column in columns["game"]}
        newly_filled = row.cells.keys() - above.cells.keys()
        has_new_label = dates not in above.cells and bool(newly_filled & labels)
        after_a_gap = has_new_label or row.number > above.number + 1
        if player in row.cells and row.cells != spreadsheet.headings.cells:
            above = row
        game, title = tuple(map(str.casefold, games.values())), _title(spreadsheet, games)
        name, figure = row.cell(player), row.cell(chips)
        yield Mark(row, name, figure, date, title, game, row.cell(place), after_a_gap)


def _a_row_for_each_game(spreadsheet: Spreadsheet, columns: _Columns) -> Iterator[Mark]:
    headings = spreadsheet.headings
    players = {column: headings.cell(column) for column in columns["players_chips"]}
    if (twice := repeated_name(players.values())) is not None:
        raise headings.refusal(say("Two columns are headed {}. Add an initial.", quoted(twice)))
    for row, date in _with_dates(spreadsheet, *columns["date"]):
        title = _title(spreadsheet, {column: row.cell(column) for column in columns["game"]})
        for column, cell in row.cells.items():
            if column in players:
                yield Mark(row, players[column], cell, date, title, (row.number,))


def _dates_across(
    spreadsheet: Spreadsheet, columns: _Columns, skipped: list[str]
) -> Iterator[Mark]:
    by_date: dict[int, list[Mark]] = {column: [] for column in columns["dates_chips"]}
    [player], dates = columns["player"], headings_across(spreadsheet)
    for row in spreadsheet.rows:
        if labels_a_summary(name := row.cell(player)):
            skipped.append(say("Row {:,}, {}", row.number, quoted(name)))
            continue
        for column, cell in row.cells.items():
            if column in by_date:
                by_date[column].append(Mark(row, name, cell, dates[column], game=(column,)))
    for marks in by_date.values():
        yield from marks


def _title(spreadsheet: Spreadsheet, games: dict[int, str]) -> str:
    """Build a game's title from a row's Game columns. A 2 under "Table" gives "Table 2"."""
    parts = []
    for column, cell in games.items():
        heading = spreadsheet.headings.cell(column)
        if cell.isdigit() and heading != "Game":
            parts.append(f"{heading.replace('_', ' ').capitalize()} {cell}")
        elif cell:
            parts.append(cell)
    return ", ".join(parts)
