"""Grouping a spreadsheet's scores into games, and asking the banker where each game ends."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from typing import NamedTuple

from companion.leagues.paste import cells
from companion.leagues.paste.columns import Roles, column_name
from companion.leagues.paste.dates import Dates
from companion.leagues.paste.questions import Questions
from companion.leagues.paste.shapes import Mark
from companion.leagues.paste.spreadsheet import Spreadsheet
from companion.leagues.types import FEWEST_IN_RESULT
from companion.rules.errors import Refusal
from companion.wording.sentence import say

_YES_OR_NO = {"yes": "Yes", "no": "No"}


class Draft(NamedTuple):
    """A group of pasted scores that looks like one game, but may turn out to be a row of totals."""

    date: date | None
    marks: list[tuple[Mark, int]]
    """A pair for each player: their score as it was pasted, and their chips as a number."""
    where: str
    """Where it is in the spreadsheet, such as "Row 4"."""

    @property
    def figures(self) -> list[tuple[str, int]]:
        """Each player's name and chips."""
        return [(mark.name, chips) for mark, chips in self.marks]


def drafts_of(marks: Iterable[Mark], dates: Dates, across: bool) -> list[Draft]:
    """Group the pasted scores into games, by their `date` and `game` fields.

    `across` is true if the dates run across the top of the spreadsheet.
    """
    games: dict[object, Draft] = {}
    for mark in marks:
        day = dates.get(mark.date)
        key = day or mark.date, mark.game
        if key not in games:
            row = f"Row {mark.row.number:,}"
            where = say("The column {}", cells.quoted(mark.date)) if across else row
            games[key] = Draft(day, [], where)
        try:
            games[key].marks.append((mark, cells.chips(mark.chips, mark.name)))
        except Refusal as cause:
            raise mark.row.refusal(cause.problems[""]) from None
    return list(games.values())


def split_by_columns(
    drafts: Sequence[Draft],
    spreadsheet: Spreadsheet,
    roles: Roles,
    started_with: int,
    questions: Questions,
) -> list[Mark]:
    """Return all the drafts' scores, with `game` changed to separate games that share a date.

    A column, such as a time, may divide a date's rows into groups that each add up to zero. The
    banker is asked about each such column. Unless they answer no, its cell is added to `game`.
    """
    # A time beside the date may tell games apart too.
    unused = {column for column, role in roles.items() if role in ("ignore", "date")}
    doubtful = {c for draft in drafts for c in _columns_that_split(draft, unused, started_with)}
    splitting = []
    for column in sorted(doubtful):
        question = say("Does the column {} tell games apart?", column_name(spreadsheet, column))
        if questions.ask(f"splits_{column}", question, _YES_OR_NO) != "no":
            splitting.append(column)
    return [
        mark._replace(game=(*mark.game, *map(mark.row.cell, splitting)))
        for draft in drafts
        for mark, _ in draft.marks
    ]


def split_at_gaps(drafts: Sequence[Draft], started_with: int, questions: Questions) -> list[Mark]:
    """Return all the drafts' scores, with `game` changed to start a new game after each gap.

    A gap is a blank row or a new label among one date's rows. The banker is asked whether gaps
    separate games, and nothing is split if they answer no.
    """
    gaps = {row for draft in drafts for row in _gaps_that_split(draft, started_with)}
    if gaps:
        question = (
            f"Row {min(gaps):,} has the same date as the rows above, but comes after a gap or a "
            "new label. Does that tell games apart?"
        )
        if questions.ask("gaps", question, _YES_OR_NO) == "no":
            gaps = set()
    marks = []
    for draft in drafts:
        game = 0
        for mark, _ in draft.marks:
            if mark.row.number in gaps:
                game += 1
            marks.append(mark._replace(game=(*mark.game, game)))
    return marks


def _columns_that_split(draft: Draft, columns: set[int], started_with: int) -> Iterator[int]:
    """Yield each column whose values divide a draft's rows into groups that each add up to zero."""
    if sum(chips - started_with for _, chips in draft.marks):
        return
    groups: defaultdict[int, defaultdict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for mark, chips in draft.marks:
        for column in columns & mark.row.cells.keys():
            groups[column][mark.row.cells[column]].append(chips - started_with)
    for column, by_cell in groups.items():
        if all(1 < len(nets) < len(draft.marks) - 1 and not sum(nets) for nets in by_cell.values()):
            yield column


def _gaps_that_split(draft: Draft, started_with: int) -> Iterator[int]:
    """Yield the number of each row that follows a gap and could start another game.

    There must be enough players for a game on each side of the gap. If the draft's chips add up to
    zero, the chips above the gap must also add up to zero.
    """
    adds_up = not sum(chips - started_with for _, chips in draft.marks)
    start = so_far = 0
    for index, (mark, chips) in enumerate(draft.marks):
        has_players = min(index - start, len(draft.marks) - index) >= FEWEST_IN_RESULT
        if mark.after_a_gap and has_players and not (adds_up and so_far):
            yield mark.row.number
            start = index
        so_far += chips - started_with
