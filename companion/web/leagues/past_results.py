"""Pasting past results into a league, and showing one."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.leagues.paste.dates import Order, OrderUnknown
from companion.leagues.paste.grid import MOST_BYTES, TOO_LARGE, read_grid
from companion.leagues.paste.preview import Preview, fingerprint, preview_of
from companion.leagues.paste.shapes import Options, player_columns, read_results
from companion.leagues.types import League, LeagueGame
from companion.rules.errors import Refusal
from companion.rules.fields import MOST_CHIPS
from companion.storage.dates import local
from companion.web.access.guard import is_banker, open_to_all
from companion.web.common import forms, uploads
from companion.web.common.services import services
from companion.web.leagues.blueprint import blueprint
from companion.web.leagues.lookup import find_league, roster_of
from companion.wording import words

# Well over the most that can be added, so that a paste which is too long can still be handed back.
_LIMIT = uploads.Limit(4 * MOST_BYTES, TOO_LARGE)
_ORDERS: dict[str, Order] = {"day_first": "day_first", "month_first": "month_first"}


@dataclass
class _Page:
    """The form, and as much as could be made of what was pasted into it."""

    league: League
    form: Mapping[str, str]
    problems: Mapping[str, str] = field(default_factory=dict)
    columns: Mapping[str, bool] = field(default_factory=dict)
    """Whether each column that looks like a player's is ticked, under its heading."""
    question: OrderUnknown | None = None
    preview: Preview | None = None
    fingerprint: str = ""

    def render(self) -> str:
        return render_template(
            "leagues/paste.html", today=local(datetime.now(UTC)).date(), **vars(self)
        )


@blueprint.get("/leagues/<code>/results")
def paste_form(code: str) -> ResponseReturnValue:
    return _Page(find_league(code), {"started_with": "0"}).render()


@blueprint.post("/leagues/<code>/results")
@uploads.accepts(_LIMIT)
def paste(code: str) -> ResponseReturnValue:
    """Preview the paste, or add it if "Add these" was pressed and it is still as previewed."""
    league, typed = find_league(code), request.form
    unticked = set(typed.getlist("column")) - set(typed.getlist("player"))
    page = _Page(league, typed)
    try:
        grid = read_grid(typed.get("results", ""))
        page.columns = {name: name not in unticked for name in player_columns(grid).values()}
        options = Options(started_with=_started_with(), not_players=unticked)
        try:
            reading = read_results(grid, options)
        except OrderUnknown as question:
            # The question stays on the page once it is answered, so that the answer can be changed.
            page.question = question
            if not (order := _ORDERS.get(typed.get("order", ""))):
                return page.render()
            reading = read_results(grid, options._replace(order=order))
    except Refusal as refusal:
        page.problems = refusal.problems
        return page.render(), 422

    page.fingerprint = fingerprint(reading)
    if typed.get("add") == page.fingerprint:
        added = services().leagues.add_results(league, reading.results)
        news = f"Added {words.counted(added, 'past result')}."
        flash(news if added else "The league has those results already.")
        return redirect(url_for("leagues.table", code=league.code), 303)
    page.preview = preview_of(reading, roster_of(league))
    return page.render()


@blueprint.get("/leagues/<code>/results/<result>")
@open_to_all
def past_result(code: str, result: str) -> ResponseReturnValue:
    """Show one past result or, given a paste's code, its first. The banker can remove it here."""
    league = find_league(code)
    results = services().leagues.past_results(league)
    stored = next((each for each in results if result in (each.code, each.paste)), None)
    if stored is None:
        return redirect(url_for("leagues.table", code=league.code))
    same_day = services().leagues.games(league, on=stored.result.date)
    return render_template(
        "leagues/past_result.html",
        league=league,
        banker=is_banker(),
        game=LeagueGame.past(stored),
        repeats=next(game.repeats for game in same_day if game.code == stored.code),
        paste=stored.paste,
        paste_dates=[each.result.date for each in results if each.paste == stored.paste],
    )


def _started_with() -> int:
    chips = forms.whole(request.form.get("started_with")) or 0
    if isinstance(chips, str) or not 0 <= chips <= MOST_CHIPS:
        raise Refusal(f"That must be a whole number from 0 to {MOST_CHIPS:,}.", "started_with")
    return chips
