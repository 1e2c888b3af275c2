"""Turning a pasted grid into results. It has either a row for each player or one for each game."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import date
from typing import NamedTuple

from companion.leagues.paste import cells
from companion.leagues.paste.dates import Order, read_dates
from companion.leagues.paste.grid import Grid, SheetRow, is_total, quoted
from companion.leagues.types import FEWEST_IN_RESULT, PastResult, Score, parse_title
from companion.rules.errors import Refusal
from companion.rules.fields import MOST_IN_GAME
from companion.rules.names import name_key
from companion.wording import words


class Options(NamedTuple):
    """What the banker has said about the text."""

    started_with: int = 0
    order: Order | None = None
    not_players: Collection[str] = ()
    """The headings of the columns that were unticked."""


class Reading(NamedTuple):
    results: list[PastResult]
    skipped: list[str]
    """Words for each row and column that was left out."""


class _Entry(NamedTuple):
    """One player's part in one game."""

    row: SheetRow
    name: str
    net: int
    place: int | None = None


def read_results(grid: Grid, options: Options) -> Reading:
    """Return every result in the grid, or raise a `Refusal` that names a row and its fault."""
    if not grid.rows:
        raise grid.headings.refusal("There are no results under these headings.")
    player_column = grid.column("Player", "Name")
    if player_column is None:
        return _read_game_rows(grid, options)
    return _read_player_rows(grid, player_column, options)


def player_columns(grid: Grid) -> dict[int, str]:
    """Return the heading of each column that looks like a player's, under the column's index."""
    if grid.column("Player", "Name") is not None:
        return {}
    with_figures: set[int] = set()
    for row in grid.rows:
        unsure = row.cells.keys() - with_figures
        with_figures.update(column for column in unsure if cells.is_figure(row.cells[column]))
    reserved = {grid.column("Date"), *_title_columns(grid)}
    return {
        column: heading
        for column, heading in grid.headings.cells.items()
        if column in with_figures and column not in reserved and not is_total(heading)
    }


def _read_player_rows(grid: Grid, player_column: int, options: Options) -> Reading:
    net_column = grid.column("Net chips", "Net")
    chips_column = grid.column("Chips") if net_column is None else net_column
    if chips_column is None:
        raise grid.headings.refusal("A column must be headed Net chips, Net or Chips.")
    started_with = options.started_with if net_column is None else 0
    place_column, title_columns = grid.column("Place"), _title_columns(grid)

    games: defaultdict[tuple[date, str], list[_Entry]] = defaultdict(list)
    titles: dict[tuple[date, str], str] = {}
    for row, day in _dated(grid, grid.rows, options):
        name = cells.name(row, player_column)
        net = _net(row, chips_column, name, started_with)
        title = _title(grid, row, title_columns)
        game = day, name_key(title)
        titles.setdefault(game, title)
        games[game].append(_Entry(row, name, net, cells.place(row, place_column)))

    results = [_result(game[0], titles[game], entries) for game, entries in games.items()]
    used = [player_column, chips_column, place_column]
    return Reading(results, grid.skipped + _columns_ignored(grid, used))


def _read_game_rows(grid: Grid, options: Options) -> Reading:
    players = {
        column: cells.name(grid.headings, column)
        for column, heading in player_columns(grid).items()
        if heading not in options.not_players
    }
    if len(players) < FEWEST_IN_RESULT:
        raise grid.headings.refusal(
            "A column must be headed Player, or else two columns or more must each have a "
            "player’s name with their chips under it."
        )
    title_columns = _title_columns(grid)
    played, skipped = [], list(grid.skipped)
    for row in grid.rows:
        if any(column in players for column in row.cells):
            played.append(row)
        else:
            skipped.append(f"Row {row.number:,}, which has nobody’s chips")

    results = []
    for row, day in _dated(grid, played, options):
        entries = [
            _Entry(row, players[column], _net(row, column, players[column], options.started_with))
            for column in row.cells
            if column in players
        ]
        results.append(_result(day, _title(grid, row, title_columns), entries))
    return Reading(results, skipped + _columns_ignored(grid, players))


def _dated(grid: Grid, rows: Sequence[SheetRow], options: Options) -> list[tuple[SheetRow, date]]:
    """Return each row with its date."""
    column = grid.column("Date")
    assert column is not None, "The headings were found by their Date."
    dates = read_dates(rows, column, options.order)
    return [(row, dates[row.cell(column)]) for row in rows]


def _title_columns(grid: Grid) -> list[int]:
    return [column for name in ("Table", "Game") if (column := grid.column(name)) is not None]


def _title(grid: Grid, row: SheetRow, columns: Sequence[int]) -> str:
    """Return the row's table and game. A bare number gets its heading, so 2 becomes "Table 2"."""
    parts = []
    for column in columns:
        cell = row.cell(column)
        if cell.isdigit():
            parts.append(f"{grid.headings.cell(column).capitalize()} {cell}")
        elif cell:
            parts.append(cell)
    try:
        return parse_title(", ".join(parts))
    except Refusal as cause:
        raise row.refusal(str(cause)) from None


def _net(row: SheetRow, column: int, player: str, started_with: int) -> int:
    chips = cells.chips(row, column, player)
    if started_with and chips < 0:
        raise row.refusal(
            f"{player} cannot have ended with {words.signed(chips)} chips. If the figures are "
            "chips up or down, set “Everyone started with” to 0."
        )
    return chips - started_with


def _result(day: date, title: str, entries: list[_Entry]) -> PastResult:
    _check_players(day, title, entries)
    has_places = any(entry.place for entry in entries)
    nets = sorted((entry.net for entry in entries), reverse=True)
    scores = []
    for entry in entries:
        if has_places and not entry.place:
            raise entry.row.refusal(f"{entry.name} has no place, but others in that game have.")
        scores.append(Score(entry.name, entry.net, entry.place or nets.index(entry.net) + 1))
    return PastResult(day, title, tuple(sorted(scores, key=lambda score: score.place)))


def _check_players(day: date, title: str, entries: list[_Entry]) -> None:
    game = f"game {quoted(title)} of {words.date(day)}" if title else f"game of {words.date(day)}"
    seen: dict[str, _Entry] = {}
    for entry in entries:
        first = seen.setdefault(name_key(entry.name), entry)
        if first is not entry:
            advice = "If they are two people, add an initial to one."
            if first.row is not entry.row:
                advice += " If they are two games, tell them apart in a column headed Game."
            raise entry.row.refusal(f"{entry.name} is in the {game} twice. {advice}")
    if not FEWEST_IN_RESULT <= len(entries) <= MOST_IN_GAME:
        raise entries[-1].row.refusal(
            f"The {game} has {words.counted(len(entries), 'player')}. "
            f"A result needs {FEWEST_IN_RESULT} to {MOST_IN_GAME}."
        )


def _columns_ignored(grid: Grid, used: Collection[int | None]) -> list[str]:
    filled = {column for row in grid.rows for column in row.cells}
    ignored = filled - {grid.column("Date"), *_title_columns(grid), *used}
    return [
        f"The column {quoted(heading)}"
        if (heading := grid.headings.cell(column))
        else f"Column {column + 1}, which has no heading"
        for column in sorted(ignored)
    ]
