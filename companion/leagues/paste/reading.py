"""Reading the results in a spreadsheet, asking the banker about anything that is in doubt."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from companion.leagues.paste import cells, checks, games, totals
from companion.leagues.paste.columns import Roles, column_name
from companion.leagues.paste.dates import read_dates, why_not_a_date
from companion.leagues.paste.games import Draft
from companion.leagues.paste.questions import Questions
from companion.leagues.paste.shapes import Mark, marks_of
from companion.leagues.paste.spreadsheet import Row, Spreadsheet
from companion.leagues.scoring import GivenScore, checked_name, repeated_name, result_of
from companion.leagues.types import PastResult
from companion.rules.errors import Refusal
from companion.rules.fields import MOST_IN_GAME
from companion.wording import words
from companion.wording.sentence import named, say


class Reading(NamedTuple):
    results: list[PastResult]
    """The results, oldest first. They may be wrong until every question has been answered."""
    skipped: list[str]
    """A description of each row and column that was left out."""
    away: Counter[str]
    """For each player, how many of their cells had a dash or n/a, meaning absent."""


def read_results(
    spreadsheet: Spreadsheet,
    roles: Roles,
    started_with: int | None,
    today: date,
    questions: Questions,
) -> Reading:
    """Return the spreadsheet's results, or raise a `Refusal` that names a row and its fault.

    If the spreadsheet holds final chips, `started_with` is subtracted to give net chips.
    """
    skipped = [f"Row {row.number:,}, above the headings" for row in spreadsheet.titles]
    marks = marks_of(spreadsheet, roles, skipped)
    if "final" in roles.values() and started_with is None:
        raise Refusal("Say how many chips everyone started with.", "started_with")
    stack, across = started_with or 0, "dates_chips" in roles.values()
    a_row_for_each_player = "player" in roles.values() and not across

    present = [mark for mark in marks if not cells.is_away(mark.chips)]
    dates = read_dates((mark.date for mark in present), today, questions)
    drafts = games.drafts_of(present, dates, across)
    if a_row_for_each_player:
        split = games.split_by_columns(drafts, spreadsheet, roles, stack, questions)
        split = games.split_at_gaps(games.drafts_of(split, dates, across), stack, questions)
        drafts = games.drafts_of(split, dates, across)
    drafts = totals.without_totals(drafts, questions, skipped)
    drafts = totals.without_check_lines(drafts, across, questions, skipped)
    if not drafts:
        raise spreadsheet.headings.refusal("There are no results under these headings.")

    results = []
    for draft in drafts:
        _check_names(draft, None if "player" in roles.values() else spreadsheet.headings)
        if a_row_for_each_player:
            _check_is_one_game(draft)
        results.append((draft.where, _result(draft, stack, today)))
    oldest_first = _oldest_first([result for _, result in results])
    checks.ask_what_the_figures_are(oldest_first, stack, questions)
    checks.ask_if_chips_do_not_add_up(results, questions)

    ignored = [c for c, role in roles.items() if role == "ignore" and spreadsheet.columns[c]]
    skipped += [say("The column {}", column_name(spreadsheet, column)) for column in ignored]
    return Reading(oldest_first, skipped, _dashes(marks))


def _check_names(draft: Draft, headings: Row | None) -> None:
    """Raise `Refusal` if a player's name in the draft is not allowed.

    The error names the player's row. If the names are column headings, pass the row of `headings`,
    and the error names that row instead.
    """
    for mark, _ in draft.marks:
        try:
            checked_name(mark.name)
        except Refusal as cause:
            sentence = say("{} cannot be a player. {}", cells.quoted(mark.name), str(cause))
            raise (headings or mark.row).refusal(sentence if mark.name else str(cause)) from None


def _check_is_one_game(draft: Draft) -> None:
    """Raise `Refusal` if the draft has a player twice, or too many players for one game.

    The message tells the banker how to separate games that share a date.
    """
    advice = "If that is more than one game, add a column headed Game, and number them in it."
    if draft.date is None:
        return
    if twice := repeated_name(name for name, _ in draft.figures):
        again = [mark.row for mark, _ in draft.marks if mark.name == twice][-1]
        sentence = "{} is on {} twice. {} If they are two people, add an initial."
        raise again.refusal(say(sentence, named(twice), words.date(draft.date), advice))
    if len(draft.marks) > MOST_IN_GAME:
        raise Refusal(
            f"{draft.where}: {words.date(draft.date)} has {len(draft.marks):,} players, "
            f"and a game has {MOST_IN_GAME} at most. {advice}"
        )


def _result(draft: Draft, started_with: int, today: date) -> PastResult:
    first, _ = draft.marks[0]
    try:
        if draft.date is None:
            raise Refusal(why_not_a_date(first.date))
        if draft.date > today:
            raise Refusal(f"{words.date(draft.date)} is in the future.")
        scores = [_score(mark, chips, started_with) for mark, chips in draft.marks]
        return result_of(draft.date, first.title, scores)
    except Refusal as cause:
        raise Refusal(say("{}: {}", draft.where, cause.args[0])) from None


def _score(mark: Mark, chips: int, started_with: int) -> GivenScore:
    if started_with and chips < 0:
        sentence = (
            "{} cannot have ended with {} chips. "
            "If the figures are chips up or down, leave “Everyone started with” empty."
        )
        raise Refusal(say(sentence, named(mark.name), words.signed(chips)))
    return GivenScore(mark.name, chips - started_with, cells.place(mark.place))


def _oldest_first(results: Sequence[PastResult]) -> list[PastResult]:
    """Sort the results oldest first.

    If the spreadsheet lists the newest date first, the games within each date are reversed too.
    """
    newest_first = results[0].date > results[-1].date
    return sorted(results[::-1] if newest_first else results, key=lambda result: result.date)


def _dashes(marks: Sequence[Mark]) -> Counter[str]:
    """Count each player's cells that hold a dash or "n/a".

    These are read as absences, which may be wrong because Excel can show 0 as a dash.
    """
    dashes = [mark for mark in marks if mark.chips and cells.is_away(mark.chips)]
    return Counter(mark.name for mark in dashes if mark.name and cells.has_a_digit(mark.date))
