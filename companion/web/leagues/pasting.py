"""The page on which a spreadsheet's results are pasted, previewed and added to a league."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.leagues.paste import columns
from companion.leagues.paste.preview import Preview, preview_of
from companion.leagues.paste.questions import Questions, digest
from companion.leagues.paste.reading import Reading, read_results
from companion.leagues.paste.spreadsheet import MOST_BYTES, TOO_LARGE, Spreadsheet, read_spreadsheet
from companion.leagues.types import League, PastResult
from companion.rules.errors import Refusal
from companion.rules.fields import MOST_CHIPS
from companion.storage.dates import today
from companion.web.common import forms, uploads
from companion.web.common.replies import flash_with_undo
from companion.web.common.services import services
from companion.web.leagues.blueprint import blueprint
from companion.web.leagues.lookup import find_league, roster_of
from companion.wording import words

# This is well above the most that can be added, so that too long a paste can be handed back.
_LIMIT = uploads.Limit(4 * MOST_BYTES, TOO_LARGE)


@dataclass
class _Page:
    """The state of the page for pasting results: its form, and whatever has been parsed so far."""

    league: League
    text: str = ""
    form: Mapping[str, str] = field(default_factory=dict)
    """The posted form, with the banker's choice for each column and answers to questions."""
    problems: Mapping[str, str] = field(default_factory=dict)
    spreadsheet: Spreadsheet | None = None
    suggested: columns.Roles = field(default_factory=dict)
    roles: columns.Roles = field(default_factory=dict)
    questions: Questions = field(default_factory=lambda: Questions({}))
    reading: Reading | None = None
    preview: Preview | None = None
    fingerprint: str = ""
    """A digest of the preview. "Add these" sends it back, so that only what was shown is added."""

    def render(self) -> str:
        return render_template("leagues/paste.html", ROLES=columns.ROLES, **vars(self))


@blueprint.get("/leagues/<code>/results")
def paste_form(code: str) -> ResponseReturnValue:
    return _Page(find_league(code)).render()


@blueprint.post("/leagues/<code>/results")
@uploads.accepts(_LIMIT)
def paste(code: str) -> ResponseReturnValue:
    """Preview pasted results, or add them if "Add these" was pressed and nothing has changed."""
    league = find_league(code)
    page = _Page(league, request.form.get("results", ""), request.form)
    try:
        page.reading = _read(page)
    except Refusal as refusal:
        page.problems = refusal.problems
        return page.render(), 422
    results = page.reading.results
    compared = services().leagues.compare(league, results)
    page.preview = preview_of(compared, roster_of(league), page.questions)
    if page.questions.all_answered:
        page.fingerprint = digest([results, page.form.get("lookalikes")])
        if request.form.get("add") == page.fingerprint:
            return _add(league, results, page.preview.with_doubtful)
    return page.render()


def _read(page: _Page) -> Reading:
    """Parse the pasted text into results, and store the column roles and questions in `page`."""
    page.spreadsheet = read_spreadsheet(page.text)
    # The menus and answers stay while the text is mended, but not for a sheet with other headings.
    headings = digest(page.spreadsheet.headings.cells)
    if page.form.get("headings") != headings:
        page.form = {"headings": headings}
    page.questions = Questions(page.form)
    page.suggested = columns.suggested_roles(page.spreadsheet)
    page.roles = page.suggested | _menus_changed(page.suggested, page.form)
    started_with = _started_with(page.form)
    return read_results(page.spreadsheet, page.roles, started_with, today(), page.questions)


def _add(league: League, results: list[PastResult], with_doubtful: bool) -> ResponseReturnValue:
    if added := services().leagues.add_results(league, results, with_doubtful):
        undo = url_for("lobby.remove_results", code=league.code) + f"?code={added[0].paste}"
        flash_with_undo(f"Added {words.counted(len(added), 'past result')}.", undo)
    else:
        flash("The league has those results already.")
    return redirect(url_for(".table", code=league.code), 303)


def _menus_changed(suggested: columns.Roles, form: forms.Form) -> columns.Roles:
    """Return the role of each column for which the banker has overruled the suggestion."""
    roles = {str(role): role for role in columns.ROLES}
    chosen = {column: form.get(f"column_{column}", "") for column in suggested}
    return {
        column: roles[role]
        for column, role in chosen.items()
        if role in roles and role != form.get(f"column_{column}_suggested")
    }


def _started_with(form: forms.Form) -> int | None:
    """Return the chips that everyone started with, or None if that box is empty."""
    chips = forms.whole(form.get("started_with"))
    if chips == "":
        return None
    if isinstance(chips, str) or chips > MOST_CHIPS:
        raise Refusal(f"That must be a whole number from 0 to {MOST_CHIPS:,}.", "started_with")
    return chips
