"""One past result: its page, and the form that edits it."""

from urllib.parse import urlencode

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.leagues.paste import cells
from companion.leagues.scoring import GivenScore, has_own_places, result_of
from companion.leagues.types import League, PastResult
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
    """Show one past result.

    `result` is its code. It may instead be the code of a batch of results that were pasted in
    together, and then the first of the batch is shown.
    """
    league = find_league(code)
    results = services().leagues.past_results(league)
    stored = next((each for each in results if result in (each.code, each.paste)), None)
    if stored is None:
        return redirect(url_for(".table", code=league.code))
    same_day = services().leagues.games(league, on=stored.date)
    return render_template(
        "leagues/past_result.html",
        league=league,
        banker=is_banker(),
        game=stored.scorecard(),
        repeats=next(game.repeats for game in same_day if game.code == stored.code),
        paste=stored.paste,
        paste_dates=[each.date for each in results if each.paste == stored.paste],
    )


@blueprint.route("/leagues/<code>/results/<result>/edit", methods=["GET", "POST"])
def edit_result(code: str, result: str) -> ResponseReturnValue:
    league = find_league(code)
    stored = _find(league, result)
    was = _as_fields(stored)
    if request.method != "POST":
        return _edit_page(league, stored, was)
    # "Undo" posts the old fields to this same view, in its address.
    typed = request.values.to_dict()
    try:
        edited = _typed_result(typed)
        services().leagues.edit_result(league, stored.code, edited)
    except Refusal as refusal:
        return _edit_page(league, stored, typed, refusal), 422
    undo = f"{request.script_root}{request.path}?{urlencode(was)}"
    flash_with_undo("The result is back as it was." if request.args else _saved(edited), undo)
    return redirect(url_for(".past_result", code=league.code, result=stored.code), 303)


def _saved(result: PastResult) -> str:
    """Say that a result was saved, and point out anything in it that may be a mistake."""
    sentences = ["Saved."]
    if total := sum(score.net for score in result.scores):
        sentences.append(f"The chips add up to {words.signed(total)}.")
    if has_own_places(result):
        sentences.append("The places do not follow the chips. Empty them in “Edit” if they should.")
    return " ".join(sentences)


def _find(league: League, code: str) -> PastResult:
    for stored in services().leagues.past_results(league):
        if stored.code == code:
            return stored
    raise NotFound("That result is not in this league. It may be under “Removed”.")


def _edit_page(
    league: League, stored: PastResult, form: forms.Form, refusal: Refusal | None = None
) -> str:
    return render_template(
        "leagues/edit_result.html",
        league=league,
        code=stored.code,
        lines=range(1, min(len(stored.scores) + _SPARE_LINES, MOST_IN_GAME) + 1),
        form=form,
        problems=refusal.problems if refusal else {},
    )


def _as_fields(result: PastResult) -> dict[str, str]:
    """Return the edit form's fields for a result. Places are left out if the chips imply them."""
    fields = {"date": result.date.isoformat(), "title": result.title}
    for line, (name, net, place) in enumerate(result.scores, 1):
        fields |= {f"name_{line}": name, f"chips_{line}": str(net)}
        if has_own_places(result):
            fields[f"place_{line}"] = str(place)
    return fields


def _typed_result(form: forms.Form) -> PastResult:
    scores = []
    for line in range(1, MOST_IN_GAME + 1):
        name, chips, place = (
            tidy(form.get(f"{box}_{line}", "")) for box in ("name", "chips", "place")
        )
        if name or chips:
            scores.append(
                GivenScore(name, cells.chips(chips, name or f"player {line}"), cells.place(place))
            )
    return result_of(forms.past_date(form), form.get("title", ""), scores)
