"""Pasting past results into a league, and removing them."""

from collections.abc import Mapping

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import RequestEntityTooLarge

from companion.leagues.paste import grid, shapes
from companion.leagues.paste.dates import Order, OrderUnknown
from companion.leagues.paste.preview import fingerprint, preview_of
from companion.leagues.types import League, LeagueGame
from companion.rules.errors import Refusal
from companion.rules.fields import MOST_CHIPS
from companion.web import forms
from companion.web.access.guard import is_banker, open_to_all
from companion.web.leagues.lookup import find_league, roster_of, wake_televisions
from companion.web.services import services
from companion.wording import words

blueprint = Blueprint("past_results", __name__, url_prefix="/leagues/<code>/results")
blueprint.before_request(wake_televisions)

# Well over the most that can be added, so that a paste which is too long can still be handed back.
_MOST_BYTES_SENT = 4 * grid.MOST_BYTES
_MOST_FORM_FIELDS = 2000
_ORDERS: dict[str, Order] = {"day_first": "day_first", "month_first": "month_first"}


@blueprint.before_app_request
def _allow_a_large_form() -> None:
    if request.endpoint == "past_results.submit":
        request.max_content_length = request.max_form_memory_size = _MOST_BYTES_SENT
        request.max_form_parts = _MOST_FORM_FIELDS


@blueprint.errorhandler(RequestEntityTooLarge)
def _too_large(_: RequestEntityTooLarge) -> ResponseReturnValue:
    return render_template("error.html", heading="That did not work", sentence=grid.TOO_LARGE), 413


@blueprint.get("")
def form(code: str) -> ResponseReturnValue:
    return _page(find_league(code), {"started_with": "0"})


@blueprint.post("")
def submit(code: str) -> ResponseReturnValue:
    """Preview the paste, or add it if "Add these" was pressed and it is still as previewed."""
    league, typed = find_league(code), request.form
    unticked = set(typed.getlist("column")) - set(typed.getlist("player"))
    columns: dict[str, bool] = {}
    try:
        pasted = grid.read_grid(typed.get("results", ""))
        columns = {name: name not in unticked for name in shapes.player_columns(pasted).values()}
        options = shapes.Options(_started_with(), _ORDERS.get(typed.get("order", "")), unticked)
        reading = shapes.read_results(pasted, options)
    except OrderUnknown as question:
        return _page(league, typed, columns=columns, question=question)
    except Refusal as refusal:
        return _page(league, typed, columns=columns, problems=refusal.problems), 422

    previewed = fingerprint(reading)
    if typed.get("add") == previewed:
        added = services().leagues.add_results(league, reading.results)
        news = f"Added {words.counted(added, 'past result')}."
        flash(news if added else "The league has those results already.")
        return redirect(url_for("league.table", code=league.code), 303)
    preview = preview_of(reading, roster_of(league))
    return _page(league, typed, columns=columns, preview=preview, fingerprint=previewed)


@blueprint.get("/<result>")
@open_to_all
def show(code: str, result: str) -> ResponseReturnValue:
    """Show one past result or, given a paste's code, its first. The banker can remove it here."""
    league = find_league(code)
    results = services().leagues.past_results(league)
    stored = next((each for each in results if result in (each.code, each.paste)), None)
    if stored is None:
        return redirect(url_for("league.table", code=league.code))
    return render_template(
        "leagues/past_result.html",
        league=league,
        banker=is_banker(),
        game=LeagueGame.past(stored),
        paste=stored.paste,
        paste_dates=[each.result.date for each in results if each.paste == stored.paste],
    )


@blueprint.post("/remove")
def remove(code: str) -> ResponseReturnValue:
    league = find_league(code)
    removed = services().leagues.remove_results(league, request.form.get("code", ""))
    flash(f"Removed {words.counted(removed, 'past result')}." if removed else "Already removed.")
    return redirect(url_for("league.table", code=league.code), 303)


def _started_with() -> int:
    chips = forms.whole(request.form.get("started_with")) or 0
    if isinstance(chips, str) or not 0 <= chips <= MOST_CHIPS:
        raise Refusal(f"That must be a whole number from 0 to {MOST_CHIPS:,}.", "started_with")
    return chips


def _page(league: League, typed: Mapping[str, str], **found: object) -> str:
    nothing_found: dict[str, object] = {
        "problems": {},
        "columns": {},
        "question": None,
        "preview": None,
    }
    return render_template(
        "leagues/paste.html", league=league, form=typed, **(nothing_found | found)
    )
