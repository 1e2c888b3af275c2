"""The league across nights."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from companion.reports.exports import file_name
from companion.reports.league import League, league_csv, league_of
from companion.rules.errors import Refusal
from companion.rules.fields import tidy
from companion.web import typed
from companion.web.pages import download
from companion.web.services import services

blueprint = Blueprint("league", __name__)


@blueprint.get("/league")
def page() -> ResponseReturnValue:
    league, year, title = _asked_for()
    return render_template("lobby/league.html", league=league, year=year, title=title)


@blueprint.get("/league.csv")
def spreadsheet() -> ResponseReturnValue:
    league, year, title = _asked_for()
    return download(file_name(title, f"league {year or ''}", "csv"), "text/csv", league_csv(league))


def _asked_for() -> tuple[League, int | None, str]:
    year = typed.whole(request.args.get("year")) or None
    if isinstance(year, str):
        raise Refusal("The year must be a number, such as 2026.")
    title = tidy(request.args.get("title", ""))
    return league_of(services().games.listings(), year, title), year, title
