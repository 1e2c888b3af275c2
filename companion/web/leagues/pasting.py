"""The page on which a spreadsheet's results are pasted, previewed and added to a league."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.leagues.paste import columns
from companion.leagues.paste.preview import Preview, preview_of
from companion.leagues.paste.questions import Questions
from companion.leagues.paste.reading import read_results
from companion.leagues.paste.sheet import MOST_BYTES, TOO_LARGE, Sheet, read_sheet
from companion.leagues.types import League
from companion.rules.errors import Refusal
from companion.rules.fields import MOST_CHIPS
from companion.storage.dates import today
from companion.web.common import forms, uploads
from companion.web.common.replies import flash_with_undo
from companion.web.common.services import services
from companion.web.leagues.blueprint import blueprint
from companion.web.leagues.lookup import find_league, roster_of
from companion.web.leagues.past_results import as_fields
from companion.wording import words

# This is well above the most that can be added, so that too long a paste can be handed back.
_LIMIT = uploads.Limit(4 * MOST_BYTES, TOO_LARGE)


@dataclass
class _Page:
    """The form, and as much as could be made of what was pasted into it."""

    league: League
    text: str = ""
    form: Mapping[str, str] = field(default_factory=dict)
    """The menus and answers, as the banker left them."""
    problems: Mapping[str, str] = field(default_factory=dict)
    sheet: Sheet | None = None
    roles: columns.Roles = field(default_factory=dict)
    questions: Questions = field(default_factory=lambda: Questions({}))
    skipped: list[str] = field(default_factory=list)
    preview: Preview | None = None
    fingerprint: str = ""
    """What "Add these" sends, so that only what was previewed is added."""

    def render(self) -> str:
        shown = {"ROLES": columns.ROLES, "text_id": _digest(self.text), "as_fields": as_fields}
        return render_template("leagues/paste.html", **shown, **vars(self))


@blueprint.get("/leagues/<code>/results")
def paste_form(code: str) -> ResponseReturnValue:
    return _Page(find_league(code)).render()


@blueprint.post("/leagues/<code>/results")
@uploads.accepts(_LIMIT)
def paste(code: str) -> ResponseReturnValue:
    """Preview the paste, or add it if "Add these" was pressed and it is still as previewed."""
    league, text = find_league(code), request.form.get("results", "")
    # The menus and answers were for the text as it then was, and do not carry over to another.
    form = request.form if request.form.get("text_id") == _digest(text) else {}
    page = _Page(league, text, form, questions=Questions(form))
    try:
        page.sheet = read_sheet(text)
        page.roles = _chosen_roles(page.sheet, form)
        results, page.skipped = read_results(
            page.sheet, page.roles, _started_with(form), today(), page.questions
        )
    except Refusal as refusal:
        page.problems = refusal.problems
        return page.render(), 422
    page.preview = preview_of(results, roster_of(league), page.questions)
    if page.questions.all_answered:
        page.fingerprint = _digest(repr([results, form.get("lookalikes")]))
        if request.form.get("add") == page.fingerprint:
            return _add(league, page.preview)
    return page.render()


def _add(league: League, preview: Preview) -> ResponseReturnValue:
    if added := services().leagues.add_results(league, preview.new):
        undo = url_for("lobby.remove_results", code=league.code) + f"?code={added[0].paste}"
        flash_with_undo(f"Added {words.counted(len(added), 'past result')}.", undo)
    else:
        flash("The league has those results already.")
    return redirect(url_for(".table", code=league.code), 303)


def _chosen_roles(sheet: Sheet, form: forms.Form) -> columns.Roles:
    roles = {str(role): role for role in columns.ROLES}
    return {
        column: roles.get(form.get(f"column_{column}", ""), suggested)
        for column, suggested in columns.suggested_roles(sheet).items()
    }


def _started_with(form: forms.Form) -> int | None:
    chips = forms.whole(form.get("started_with"))
    if chips == "":
        return None
    if isinstance(chips, str) or chips > MOST_CHIPS:
        raise Refusal(f"That must be a whole number from 0 to {MOST_CHIPS:,}.", "started_with")
    return chips


def _digest(text: str) -> str:
    # Browsers differ in how they send a line break.
    return hashlib.sha256(text.replace("\r", "").encode(errors="replace")).hexdigest()
