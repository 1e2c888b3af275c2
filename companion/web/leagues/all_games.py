"""Every night on this laptop as one league, whatever named leagues they are in."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from companion.leagues import league_table
from companion.leagues.league_table import LeagueTable
from companion.leagues.members import Roll
from companion.leagues.types import Fixture
from companion.results.exports import file_name
from companion.rules.fields import tidy
from companion.rules.names import alphabetical, name_key, same_name
from companion.web import forms
from companion.web.pages import download
from companion.web.services import services

blueprint = Blueprint("all_games", __name__)


@blueprint.get("/league")
def page() -> ResponseReturnValue:
    nights = _nights()
    table, year, title = _asked_for(nights)
    titles = {name_key(each.summary.title): each.summary.title for each in nights}
    return render_template(
        "leagues/all_games.html",
        table=table,
        year=year,
        years=league_table.years_of(nights),
        title=titles.get(name_key(title), title),
        titles=sorted(filter(None, titles.values()), key=alphabetical),
    )


@blueprint.get("/league.csv")
def spreadsheet() -> ResponseReturnValue:
    table, year, title = _asked_for(_nights())
    name = file_name(title, f"league {year or ''}", "csv")
    return download(name, "text/csv", league_table.league_csv(table))


def _nights() -> list[Fixture]:
    counted = [e for e in services().games.listings() if e.summary.counts and not e.removed]
    return [Fixture(each.code, each.started, each.summary, {}) for each in reversed(counted)]


def _asked_for(nights: list[Fixture]) -> tuple[LeagueTable, int | None, str]:
    year, title = forms.year(request.args), tidy(request.args.get("title", ""))
    chosen = [
        each
        for each in league_table.in_year(nights, year)
        if not title or same_name(each.summary.title, title)
    ]
    return league_table.table_of(Roll(nights), chosen), year, title
