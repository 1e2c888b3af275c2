"""What each column of a sheet can hold, and where its menu starts. The banker has the last word."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise, permutations
from typing import Literal

from companion.leagues.paste import cells, dates
from companion.leagues.paste.sheet import Sheet

Role = Literal[
    "date", "game", "player", "net", "final", "place", "players_chips", "dates_chips", "ignore"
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
}

ENOUGH_GAMES = 4
"""Nobody ends level in this many games running, so a line of that many zeros is only a check."""

_TOTALS = {"total", "totals", "subtotal", "sum", "balance", "running", "cumulative", "check"}
_COUNTS = {"games", "played", "wins", "week", "season", "year", "average", "players", "kitty", "#"}
_GAME = {"game", "table", "title", "sitting"}
_PLAYER = {"player", "name", "member"}
_PLACE = {"place", "rank", "position"}
# The first of these that any heading has is the one for the chips.
_CHIPS: tuple[tuple[set[str], Role], ...] = (
    ({"net", "profit"}, "net"),
    ({"final", "stack"}, "final"),
    ({"chips", "score", "result"}, "net"),
)


def words_of(heading: str) -> set[str]:
    return set(re.findall(r"[^\W_]+|#", heading.lower()))


def is_called_a_total(heading: str) -> bool:
    return bool(words_of(heading) & _TOTALS)


def suggested_roles(sheet: Sheet) -> Roles:
    """Return where each column's menu starts."""
    roles: Roles = dict.fromkeys(sheet.columns, "ignore")
    figures = [
        column
        for column, heading in sheet.headings.cells.items()
        if any(map(cells.has_a_digit, sheet.columns[column])) and not is_called_a_total(heading)
    ]
    dated = _headed(sheet, {"date"}) or [c for c in sheet.columns if _holds_dates(sheet, c)]
    if not dated:
        texts = [c for c in sheet.columns if not all(map(cells.is_figure, sheet.columns[c]))]
        across = [column for column in figures if cells.has_a_digit(sheet.headings.cell(column))]
        roles.update(dict.fromkeys(across, "dates_chips"))
        roles.update(dict.fromkeys(_headed(sheet, _PLAYER) or texts[:1], "player"))
        return roles

    games = [column for column in _headed(sheet, _GAME) if column not in dated]
    figures = [column for column in figures if column not in dated + games]
    players = [c for c in _headed(sheet, _PLAYER) if c not in games and _holds_names(sheet, c)]
    if players:
        roles |= _chips_and_place(sheet, figures)
    else:
        roles.update(dict.fromkeys(_players_among(sheet, figures, dated[0]), "players_chips"))
    roles.update(dict.fromkeys(players, "player"))
    roles.update(dict.fromkeys(games, "game"))
    roles.update(dict.fromkeys(dated, "date"))
    return roles


def _headed(sheet: Sheet, words: set[str]) -> list[int]:
    return [column for column, text in sheet.headings.cells.items() if words_of(text) & words]


def _holds_dates(sheet: Sheet, column: int) -> bool:
    first = sheet.columns[column][:20]
    return 2 * sum(map(dates.looks_like_date, first)) >= len(first) > 0


def _holds_names(sheet: Sheet, column: int) -> bool:
    """Return whether a column that is headed "Player" or "Player 1" has names, and not chips."""
    is_just_player = words_of(sheet.headings.cell(column)) <= _PLAYER
    return is_just_player or not any(map(cells.is_figure, sheet.columns[column]))


def _chips_and_place(sheet: Sheet, figures: list[int]) -> Roles:
    roles: Roles = {column: "place" for column in _headed(sheet, _PLACE) if column in figures}
    for words, role in _CHIPS:
        if found := [c for c in _headed(sheet, words) if c in figures and c not in roles]:
            return roles | dict.fromkeys(found, role)
    return roles


def _players_among(sheet: Sheet, figures: list[int], date_column: int) -> list[int]:
    """Return those of the columns that are not a count, a check or another's running total."""
    games = [row for row in sheet.rows if dates.looks_like_date(row.cell(date_column))]
    chips: dict[int, dict[int, int]] = {column: {} for column in figures}
    for number, row in enumerate(games):
        for column in row.cells.keys() & chips.keys():
            if (figure := cells.whole_number(row.cells[column])) is not None:
                chips[column][number] = figure
    played = len({number for column in chips.values() for number in column})
    checks = [
        column
        for column, by_game in chips.items()
        if len(by_game) == played >= ENOUGH_GAMES and not any(by_game.values())
    ]
    not_players = {*_headed(sheet, _COUNTS), *checks, *_running_totals(chips)}
    not_players.update(_named_after_others(sheet, figures))
    candidates = [column for column in figures if column not in not_players]
    return [column for column in candidates if any(map(cells.is_figure, sheet.columns[column]))]


def _running_totals(chips: dict[int, dict[int, int]]) -> Iterator[int]:
    """Yield each column that rises and falls by the figures of another, read down or up."""
    players = {frozenset(each for each in by_game.items() if each[1]) for by_game in chips.values()}
    for column, by_game in chips.items():
        for games in (list(by_game), list(reversed(by_game))):
            totals = [by_game[game] for game in games]
            steps = [now - before for before, now in pairwise([0, *totals])]
            changes = frozenset(each for each in zip(games, steps, strict=True) if each[1])
            if steps != totals and changes in players:
                yield column


def _named_after_others(sheet: Sheet, figures: list[int]) -> list[int]:
    """Return the columns that add the same words to others' headings, as "Ivy so far" does."""
    words = {column: frozenset(words_of(sheet.headings.cell(column))) for column in figures}
    by_added_words = defaultdict(set)
    for shorter, longer in permutations(figures, 2):
        # John B is not a total of John's, so an initial is not enough.
        if words[shorter] < words[longer] and len("".join(words[longer] - words[shorter])) > 1:
            by_added_words[words[longer] - words[shorter]].add(longer)
    most = max(by_added_words.values(), key=len, default=set())
    return list(most) if len(most) > 1 else []
