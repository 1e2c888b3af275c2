"""The table of all the games in the app, added up as if they were one league."""

from flask import render_template, request
from flask.typing import ResponseReturnValue

from companion.evening.people import Roster
from companion.evening.scorecard import Scorecard
from companion.evening.standings import Standings, standings_of
from companion.leagues.exports import standings_csv
from companion.results.exports import file_name
from companion.rules.fields import tidy
from companion.rules.names import alphabetical, name_key, same_name
from companion.web.common import forms
from companion.web.common.replies import download
from companion.web.common.services import services
from companion.web.leagues.blueprint import blueprint


@blueprint.get("/league")
def all_games() -> ResponseReturnValue:
    games = _games_that_count()
    year, title = _filters()
    titles = {name_key(game.title): game.title for game in games}
    return render_template(
        "leagues/all_games.html",
        standings=_standings(games, year, title),
        year=year,
        years=sorted({game.date.year for game in games}, reverse=True),
        title=titles.get(name_key(title), title),
        titles=sorted(filter(None, titles.values()), key=alphabetical),
    )


@blueprint.get("/league.csv")
def all_games_file() -> ResponseReturnValue:
    year, title = _filters()
    content = standings_csv(_standings(_games_that_count(), year, title))
    return download(file_name(title, f"league {year or ''}", "csv"), "text/csv", content)


def _filters() -> tuple[int | None, str]:
    """Return the year and the title that the address asks for."""
    return forms.year(request.args), tidy(request.args.get("title", ""))


def _games_that_count() -> list[Scorecard]:
    """Return every game that counts, in any league or none, oldest first."""
    games = map(Scorecard.of, reversed(services().games.listings()))
    return sorted((game for game in games if game.counts), key=lambda game: game.date)


def _standings(games: list[Scorecard], year: int | None, title: str) -> Standings:
    chosen = [game for game in games if not year or game.date.year == year]
    if title:
        chosen = [game for game in chosen if same_name(game.title, title)]
    return standings_of(Roster(chosen, services().evenings.every_games_aliases()), "wins")
