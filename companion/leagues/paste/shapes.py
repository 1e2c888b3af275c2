"""The three shapes of a sheet, each read into a plain list of who had what chips in which game."""

from collections.abc import Iterator
from typing import NamedTuple

from companion.leagues.paste import cells
from companion.leagues.paste.cells import quoted
from companion.leagues.paste.columns import ROLES, Role, Roles
from companion.leagues.paste.dates import looks_like_date
from companion.leagues.paste.sheet import Sheet, SheetRow
from companion.leagues.scoring import repeated_name
from companion.rules.errors import Refusal

_CHIPS: tuple[Role, ...] = ("net", "final", "players_chips", "dates_chips")
_WHAT_IS_NEEDED = (
    "Use the menus to say what each column holds. A sheet needs Date, Player and a column of "
    "chips; or Date and “A player’s chips” for each player; or Player and “A date’s chips” for "
    "each date."
)


class Mark(NamedTuple):
    """One player's figure in one game, still as text."""

    row: SheetRow
    name: str
    chips: str
    date: str
    title: str = ""
    game: tuple[int | str, ...] = ()
    """What tells its game from the others of that date."""
    place: str = ""


def marks_of(sheet: Sheet, roles: Roles, skipped: list[str]) -> list[Mark]:
    """Return every figure in the sheet, and add a note to `skipped` for each row that has none."""
    columns: dict[Role, list[int]] = {role: [] for role in ROLES}
    for column, role in roles.items():
        columns[role].append(column)
    for role in ("date", "player", "place"):
        if len(columns[role]) > 1:
            raise Refusal(f"Only one column can be {ROLES[role]}. Set the others to Ignore.")
    used = {role for role in roles.values() if role != "ignore"}
    chips = {column for role in _CHIPS for column in columns[role]}
    rows = _rows_with_figures(sheet, chips, skipped)

    if used - {"game", "place", "net", "final"} == {"date", "player"} and len(chips) == 1:
        return list(_a_row_for_each_player(sheet, rows, columns, *chips))
    if used - {"game"} == {"date", "players_chips"} and len(chips) > 1:
        return list(_a_row_for_each_game(sheet, rows, columns))
    if used == {"player", "dates_chips"}:
        return list(_dates_across(sheet, rows, columns))
    raise Refusal(_WHAT_IS_NEEDED)


def _rows_with_figures(sheet: Sheet, chips: set[int], skipped: list[str]) -> Iterator[SheetRow]:
    for row in sheet.rows:
        filled = [row.cells[c] for c in chips & row.cells.keys() if not cells.is_away(row.cells[c])]
        if row.cells == sheet.headings.cells:
            skipped.append(f"Row {row.number:,}, the headings again")
        elif any(map(cells.has_a_digit, filled)):
            yield row
        elif len(set(filled)) > 1 and not any(map(looks_like_date, row.cells.values())):
            raise row.refusal("It looks like new headings. Paste each part of the sheet by itself.")
        else:
            skipped.append(f"Row {row.number:,}, which has no chips")


def _a_row_for_each_player(
    sheet: Sheet, rows: Iterator[SheetRow], columns: dict[Role, list[int]], chips: int
) -> Iterator[Mark]:
    [date], [player], place = columns["date"], columns["player"], next(iter(columns["place"]), None)
    for row in rows:
        game = tuple(row.cell(column).casefold() for column in columns["game"])
        title = _title(sheet, row, columns["game"])
        yield Mark(
            row, row.cell(player), row.cell(chips), row.cell(date), title, game, row.cell(place)
        )


def _a_row_for_each_game(
    sheet: Sheet, rows: Iterator[SheetRow], columns: dict[Role, list[int]]
) -> Iterator[Mark]:
    [date], players = columns["date"], {c: sheet.headings.cell(c) for c in columns["players_chips"]}
    if (twice := repeated_name(players.values())) is not None:
        raise sheet.headings.refusal(f"Two columns are headed {quoted(twice)}. Add an initial.")
    for row in rows:
        title = _title(sheet, row, columns["game"])
        for column, cell in row.cells.items():
            if column in players and not cells.is_away(cell):
                yield Mark(row, players[column], cell, row.cell(date), title, (row.number,))


def _dates_across(
    sheet: Sheet, rows: Iterator[SheetRow], columns: dict[Role, list[int]]
) -> Iterator[Mark]:
    by_date: dict[int, list[Mark]] = {column: [] for column in columns["dates_chips"]}
    [player] = columns["player"]
    for row in rows:
        for column, cell in row.cells.items():
            if column in by_date and not cells.is_away(cell):
                date = sheet.headings.cell(column)
                by_date[column].append(Mark(row, row.cell(player), cell, date, game=(column,)))
    for marks in by_date.values():
        yield from marks


def _title(sheet: Sheet, row: SheetRow, columns: list[int]) -> str:
    """Return a row's title. A bare number under a heading such as Table becomes "Table 2"."""
    parts = []
    for column in columns:
        heading, cell = sheet.headings.cell(column), row.cell(column)
        if cell.isdigit() and heading != "Game":
            parts.append(f"{heading.replace('_', ' ').capitalize()} {cell}")
        elif cell:
            parts.append(cell)
    return ", ".join(parts)
