"""Suggesting what each column of a spreadsheet holds. The banker can change each suggestion."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise, permutations
from typing import Literal

from companion.leagues.paste import cells, dates
from companion.leagues.paste.spreadsheet import Spreadsheet

Role = Literal[
    "date",
    "game",
    "player",
    "net",
    "final",
    "place",
    "players_chips",
    "dates_chips",
    "ignore",
    "unsure",
]
Roles = dict[int, Role]

ROLES: dict[Role, str] = {
    "date": "Date",
    "game": "Game",
    "player": "Player",
    "net": "Chips up or down",
    "final": "Final chips",
    "place": "Place",
    "players_chips": "A player’s chips",
    "dates_chips": "A date’s chips",
    "ignore": "Ignore",
    "unsure": "Choose…",
}

ENOUGH_GAMES = 4
"""How many games it takes to trust that a pattern, such as a column of zeros, is not chance.

A column that is zero in every game is probably a check on the sums, and not a player.
"""

_TOTALS = {"total", "totals", "subtotal", "sum", "balance", "running", "cumulative", "check"}
_AVERAGES = {"average", "averages", "avg"}
_COUNTS = {"games", "played", "wins", "week", "season", "year", "players", "#", *_AVERAGES}
_GAME = {"game", "table", "title", "sitting"}
_PLAYER = {"player", "name", "member"}
_PLACE = {"place", "rank", "position"}
_NET = {"net", "profit"}
_FINAL = {"final", "stack"}
_CHIPS = {"chips", "score", "result", *_NET, *_FINAL}


def words_of(heading: str) -> set[str]:
    return set(re.findall(r"[^\W_]+|#", heading.lower()))


def is_called_a_total(heading: str) -> bool:
    return bool(words_of(heading) & _TOTALS)


def labels_a_summary(cell: str) -> bool:
    """Return whether a cell says only "Total", "Average" or the like."""
    words = words_of(cell)
    return bool(words) and words <= _TOTALS | _AVERAGES


def suggested_roles(spreadsheet: Spreadsheet) -> Roles:
    """Guess what each column holds, such as dates or chips. The banker's menus start at these."""
    roles: Roles = dict.fromkeys(spreadsheet.columns, "ignore")
    figures = [
        column
        for column, heading in spreadsheet.headings.cells.items()
        if _has_digits(spreadsheet, column) and not is_called_a_total(heading)
    ]
    dated = _headed(spreadsheet, {"date"}) or [
        c for c in spreadsheet.columns if _holds_dates(spreadsheet, c)
    ]
    if not dated:
        texts = [
            c for c in spreadsheet.columns if not all(map(cells.is_figure, spreadsheet.columns[c]))
        ]
        across = [
            column
            for column, heading in headings_across(spreadsheet).items()
            if cells.has_a_digit(heading)
            and not is_called_a_total(heading)
            and _has_digits(spreadsheet, column)
        ]
        roles.update(dict.fromkeys(across, "dates_chips"))
        roles.update(dict.fromkeys(_headed(spreadsheet, _PLAYER) or texts[:1], "player"))
        return roles

    games = [column for column in _headed(spreadsheet, _GAME) if column not in dated]
    figures = [column for column in figures if column not in dated + games]
    players = [
        c for c in _headed(spreadsheet, _PLAYER) if c not in games and _holds_names(spreadsheet, c)
    ]
    if players:
        roles |= _chips_and_place(spreadsheet, figures)
    else:
        roles |= _players_among(spreadsheet, figures, dated[0])
    roles.update(dict.fromkeys(players, "player"))
    roles.update(dict.fromkeys(games, "game"))
    roles.update(dict.fromkeys(dated, "date"))
    return roles


def headings_across(spreadsheet: Spreadsheet) -> dict[int, str]:
    """Return each column's heading. A blank heading repeats the one on its left."""
    headings, heading = {}, ""
    for column in spreadsheet.columns:
        heading = headings[column] = spreadsheet.headings.cell(column) or heading
    return headings


def column_name(spreadsheet: Spreadsheet, column: int) -> str:
    """Return what a message calls a column: its heading in quotation marks, or its number."""
    heading = spreadsheet.headings.cell(column)
    return cells.quoted(heading) if heading else f"number {column + 1}"


def _has_digits(spreadsheet: Spreadsheet, column: int) -> bool:
    return any(map(cells.has_a_digit, spreadsheet.columns[column]))


def _headed(spreadsheet: Spreadsheet, words: set[str]) -> list[int]:
    """Return the columns that have any of these words in their heading."""
    return [column for column, text in spreadsheet.headings.cells.items() if words_of(text) & words]


def _holds_dates(spreadsheet: Spreadsheet, column: int) -> bool:
    first = spreadsheet.columns[column][:20]
    return 2 * sum(map(dates.looks_like_date, first)) >= len(first) > 0


def _holds_names(spreadsheet: Spreadsheet, column: int) -> bool:
    """Return whether a column that is headed "Player" or "Player 1" has names, and not chips."""
    is_just_player = words_of(spreadsheet.headings.cell(column)) <= _PLAYER
    return is_just_player or not any(map(cells.is_figure, spreadsheet.columns[column]))


def _chips_and_place(spreadsheet: Spreadsheet, figures: list[int]) -> Roles:
    """Guess which numeric columns hold chips and places, when each row is one player's result."""
    roles: Roles = {column: "place" for column in _headed(spreadsheet, _PLACE) if column in figures}
    chips = [c for c in _headed(spreadsheet, _CHIPS) if c in figures and c not in roles]
    if len(chips) != 1:
        return roles | dict.fromkeys(chips, "unsure")
    words = words_of(spreadsheet.headings.cell(chips[0]))
    roles[chips[0]] = "final" if words & _FINAL and not words & _NET else "net"
    return roles


def _players_among(spreadsheet: Spreadsheet, figures: list[int], date_column: int) -> Roles:
    """Guess which numeric columns hold a player's chips, when each row is a whole game.

    A column is taken for a player's unless it looks like something else, such as a number of games,
    a check on the sums or a running total. A doubtful column gets the role "unsure", so that the
    banker has to choose.
    """
    chips = _chips_by_game(spreadsheet, figures, date_column)
    played = len({game for column in chips.values() for game in column})
    counts, running = _headed(spreadsheet, _COUNTS), set(_running_totals(chips))
    named_after_others = _named_after_others(spreadsheet, figures)
    roles: Roles = {}
    for column in figures:
        heading, by_game = spreadsheet.headings.cell(column), chips[column]
        # In a few games, one player's chips can add up to another's by chance.
        may_be_chance = played < ENOUGH_GAMES and heading.isalpha() and heading.istitle()
        is_running = column in running and not may_be_chance
        is_all_zero = len(by_game) == played >= ENOUGH_GAMES and not any(by_game.values())
        if column in counts or not any(map(cells.is_figure, spreadsheet.columns[column])):
            roles[column] = "ignore"
        elif column in named_after_others:
            roles[column] = "ignore" if is_running else "unsure"
        elif is_running or is_all_zero or heading.lower() == "kitty":
            roles[column] = "unsure"
        else:
            roles[column] = "players_chips"
    return roles


def _chips_by_game(
    spreadsheet: Spreadsheet, figures: list[int], date_column: int
) -> dict[int, dict[int, int]]:
    """Return the whole numbers in the `figures` columns, by column and then by row number.

    A row is left out if its date column holds something other than a date, such as "Total".
    """
    chips: dict[int, dict[int, int]] = {column: {} for column in figures}
    for row in spreadsheet.rows:
        if date_column not in row.cells or dates.looks_like_date(row.cells[date_column]):
            for column in row.cells.keys() & chips.keys():
                if (figure := cells.whole_number(row.cells[column])) is not None:
                    chips[column][row.number] = figure
    return chips


def _running_totals(chips: dict[int, dict[int, int]]) -> Iterator[int]:
    """Yield each column that is a running total of another column, downwards or upwards."""
    players = {frozenset(each for each in by_game.items() if each[1]) for by_game in chips.values()}
    for column, by_game in chips.items():
        for games in (list(by_game), list(reversed(by_game))):
            totals = [by_game[game] for game in games]
            steps = [now - before for before, now in pairwise([0, *totals])]
            changes = frozenset(each for each in zip(games, steps, strict=True) if each[1])
            if steps != totals and changes in players:
                yield column


def _named_after_others(spreadsheet: Spreadsheet, figures: list[int]) -> list[int]:
    """Return the columns whose heading is another column's plus some words, as in "Ivy so far".

    At least two columns must add the same words.
    """
    words = {column: frozenset(words_of(spreadsheet.headings.cell(column))) for column in figures}
    by_added_words = defaultdict(set)
    for shorter, longer in permutations(figures, 2):
        # John B is not a total of John's, so an initial is not enough.
        if words[shorter] < words[longer] and len("".join(words[longer] - words[shorter])) > 1:
            by_added_words[words[longer] - words[shorter]].add(longer)
    most = max(by_added_words.values(), key=len, default=set())
    return list(most) if len(most) > 1 else []
