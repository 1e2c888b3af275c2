"""Reading a sheet's results. Whatever is in doubt becomes a question, and the rest is refused."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from companion.leagues.paste import cells, totals
from companion.leagues.paste.cells import quoted
from companion.leagues.paste.columns import Roles
from companion.leagues.paste.dates import Dates, read_dates
from companion.leagues.paste.questions import Questions
from companion.leagues.paste.shapes import Mark, marks_of
from companion.leagues.paste.sheet import Sheet
from companion.leagues.paste.totals import Draft
from companion.leagues.scoring import Entry, result_of
from companion.leagues.types import PastResult
from companion.rules.errors import Refusal, explained
from companion.wording import words


class Reading(NamedTuple):
    results: list[PastResult]
    """Oldest first. They may be wrong until every question has been answered."""
    skipped: list[str]
    """Words for each row and column that was left out."""


def read_results(
    sheet: Sheet, roles: Roles, started_with: int | None, today: date, questions: Questions
) -> Reading:
    """Return the sheet's results, or raise a `Refusal` that names a row and its fault.

    `started_with` is taken off each figure, if the figures are final stacks.
    """
    skipped = [f"Row {row.number:,}, above the headings" for row in sheet.titles]
    marks = marks_of(sheet, roles, skipped)
    if "final" in roles.values() and started_with is None:
        raise Refusal("Say how many chips everyone started with.", "started_with")
    across = "dates_chips" in roles.values()
    dates = read_dates((mark.date for mark in marks), today, questions)
    drafts = _drafts(marks, dates, across)
    if "player" in roles.values() and not across:
        marks = _told_apart(sheet, roles, drafts, started_with or 0, questions)
        drafts = _drafts(marks, dates, across)
    drafts = totals.without_totals(drafts, questions, skipped)
    drafts = totals.without_check_lines(drafts, across, questions, skipped)
    if not drafts:
        raise sheet.headings.refusal("There are no results under these headings.")

    results = [_result(draft, started_with, today) for draft in drafts]
    _ask_if_chips_do_not_add_up(drafts, results, questions)
    if results[0].date > results[-1].date:
        results.reverse()
    ignored = [c for c, role in roles.items() if role == "ignore" and sheet.columns[c]]
    skipped += [f"The column {_column_name(sheet, column)}" for column in ignored]
    return Reading(sorted(results, key=lambda result: result.date), skipped)


def _drafts(marks: Sequence[Mark], dates: Dates, across: bool) -> list[Draft]:
    """Gather the marks into games. Those with no date are gathered by the text in its place."""
    games: dict[object, Draft] = {}
    for mark in marks:
        day = dates.get(mark.date)
        key = day or mark.date, mark.game
        if key not in games:
            where = f"The column {quoted(mark.date)}" if across else f"Row {mark.row.number:,}"
            games[key] = Draft(day, [], where)
        try:
            games[key].marks.append((mark, cells.chips(mark.chips, mark.name)))
        except Refusal as cause:
            raise mark.row.refusal(str(cause)) from None
    return list(games.values())


def _told_apart(
    sheet: Sheet, roles: Roles, drafts: Sequence[Draft], started_with: int, questions: Questions
) -> list[Mark]:
    """Return the marks, with their games split by any column that the banker says splits them."""
    # A time beside the date may tell games apart too.
    unused = {column for column, role in roles.items() if role in ("ignore", "date")}
    doubtful = {c for draft in drafts for c in _columns_that_split(draft, unused, started_with)}
    splitting = []
    for column in sorted(doubtful):
        question = f"Does the column {_column_name(sheet, column)} tell games apart?"
        if questions.ask(f"splits_{column}", question, {"yes": "Yes", "no": "No"}) != "no":
            splitting.append(column)
    return [
        mark._replace(game=(*mark.game, *map(mark.row.cell, splitting)))
        for draft in drafts
        for mark, _ in draft.marks
    ]


def _columns_that_split(draft: Draft, columns: set[int], started_with: int) -> Iterator[int]:
    """Yield each column that sorts a game's rows into groups which each add up to nothing."""
    if sum(chips - started_with for _, chips in draft.marks):
        return
    groups: defaultdict[int, defaultdict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for mark, chips in draft.marks:
        for column in columns & mark.row.cells.keys():
            groups[column][mark.row.cells[column]].append(chips - started_with)
    for column, by_cell in groups.items():
        if all(1 < len(nets) < len(draft.marks) - 1 and not sum(nets) for nets in by_cell.values()):
            yield column


def _result(draft: Draft, started_with: int | None, today: date) -> PastResult:
    first, _ = draft.marks[0]
    with explained(f"{draft.where}:"):
        if draft.date is None:
            raise Refusal(
                f"{quoted(first.date)} is not a date with a day, a month and a year, "
                "such as 4 March 2024, in the same order as the others."
            )
        if draft.date > today:
            raise Refusal(f"{words.date(draft.date)} is in the future.")
        entries = []
        for mark, chips in draft.marks:
            if started_with and chips < 0:
                raise Refusal(
                    f"{mark.name} cannot have ended with {words.signed(chips)} chips. "
                    "If the figures are chips up or down, leave “Everyone started with” empty."
                )
            entries.append(Entry(mark.name, chips - (started_with or 0), cells.place(mark.place)))
        return result_of(draft.date, first.title, entries)


def _ask_if_chips_do_not_add_up(
    drafts: Sequence[Draft], results: Sequence[PastResult], questions: Questions
) -> None:
    for draft, result in zip(drafts, results, strict=True):
        if total := sum(score.net for score in result.scores):
            question = (
                f"{draft.where}: the chips of {words.date(result.date)} add up to "
                f"{words.signed(total)}, and not to nothing. Change a column’s menu, or fill in "
                "“Everyone started with” if they are final stacks. "
                "Or were chips left on the horses?"
            )
            questions.ask("sums", question, {"right": "These are right"})
            return


def _column_name(sheet: Sheet, column: int) -> str:
    heading = sheet.headings.cell(column)
    return quoted(heading) if heading else f"number {column + 1}"
