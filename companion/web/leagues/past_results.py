"""One past result: its page, and the form that edits it."""

from urllib.parse import urlencode

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.leagues.paste import cells
from companion.leagues.scoring import Entry, places_by_chips, result_of
from companion.leagues.types import League, PastResult, StoredResult
from companion.rules.errors import Refusal
from companion.rules.fields import MOST_IN_GAME, tidy
from companion.storage.errors import NotFound
from companion.web.access.guard import is_banker, open_to_all
from companion.web.common import forms
from companion.web.common.replies import flash_with_undo
from companion.web.common.services import services
from companion.web.leagues.blueprint import blueprint
from companion.web.leagues.lookup import find_league
from companion.wording import words

_SPARE_LINES = 2


@blueprint.get("/leagues/<code>/results/<result>")
@open_to_all
def past_result(code: str, result: str) -> ResponseReturnValue:
    """Show one past result or, given a paste's code, its first."""
    league = find_league(code)
    results = services().leagues.past_results(league)
    stored = next((each for each in results if result in (each.code, each.paste)), None)
    if stored is None:
        return redirect(url_for(".table", code=league.code))
    same_day = services().leagues.games(league, on=stored.result.date)
    return render_template(
        "leagues/past_result.html",
        league=league,
        banker=is_banker(),
        game=stored.scorecard(),
        repeats=next(game.repeats for game in same_day if game.code == stored.code),
        paste=stored.paste,
        paste_dates=[each.result.date for each in results if each.paste == stored.paste],
    )


@blueprint.route("/leagues/<code>/results/<result>/edit", methods=["GET", "POST"])
def edit_result(code: str, result: str) -> ResponseReturnValue:
    league = find_league(code)
    stored = _find(league, result)
    was = as_fields(stored.result)
    if request.method != "POST":
        # A paste's preview links here with the fields of the sheet's own version.
        return _edit_page(league, stored, request.args if "date" in request.args else was)
    # "Undo" posts the old fields to this same view, in its address.
    typed = request.values.to_dict()
    try:
        edited = _typed_result(typed)
        services().leagues.edit_result(league, stored.code, edited)
    except Refusal as refusal:
        return _edit_page(league, stored, typed, refusal), 422
    undo = f"{request.script_root}{request.path}?{urlencode(was)}"
    total = sum(score.net for score in edited.scores)
    saved = f"Saved. The chips add up to {words.signed(total)}." if total else "Saved."
    flash_with_undo("The result is back as it was." if request.args else saved, undo)
    return redirect(url_for(".past_result", code=league.code, result=stored.code), 303)


def _find(league: League, code: str) -> StoredResult:
    for stored in services().leagues.past_results(league):
        if stored.code == code:
            return stored
    raise NotFound("That result is not in this league. It may be under “Removed”.")


def _edit_page(
    league: League, stored: StoredResult, form: forms.Form, refusal: Refusal | None = None
) -> str:
    return render_template(
        "leagues/edit_result.html",
        league=league,
        code=stored.code,
        lines=range(1, min(len(stored.result.scores) + _SPARE_LINES, MOST_IN_GAME) + 1),
        form=form,
        problems=refusal.problems if refusal else {},
    )


def as_fields(result: PastResult) -> dict[str, str]:
    """Return the form's fields. Places that follow from the chips are left to go on doing so."""
    fields = {"date": result.date.isoformat(), "title": result.title}
    by_chips = places_by_chips([score.net for score in result.scores])
    has_own_places = by_chips != [score.place for score in result.scores]
    for line, (name, net, place) in enumerate(result.scores, 1):
        fields |= {f"name_{line}": name, f"chips_{line}": str(net)}
        if has_own_places:
            fields[f"place_{line}"] = str(place)
    return fields


def _typed_result(form: forms.Form) -> PastResult:
    entries = []
    for line in range(1, MOST_IN_GAME + 1):
        name, chips, place = (
            tidy(form.get(f"{box}_{line}", "")) for box in ("name", "chips", "place")
        )
        if name or chips:
            entries.append(
                Entry(name, cells.chips(chips, name or f"player {line}"), cells.place(place))
            )
    return result_of(forms.past_date(form), form.get("title", ""), entries)
