"""Running the named leagues: starting, renaming and removing them, and choosing their games."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.leagues.types import League, parse_league_name
from companion.rules.errors import Refusal
from companion.web.leagues.lookup import find_league
from companion.web.pages import paged
from companion.web.services import find_game, services
from companion.wording import words

blueprint = Blueprint("manage_league", __name__)

_GAMES_A_PAGE = 25


@blueprint.get("/leagues")
def index() -> ResponseReturnValue:
    return _index()


@blueprint.post("/leagues")
def create() -> ResponseReturnValue:
    try:
        league = services().leagues.create(_typed_name(), unless_here=True)
    except Refusal as refusal:
        return _index(refusal), 422
    return _to_the_table(league)


@blueprint.get("/leagues/<code>/manage")
def manage(code: str) -> ResponseReturnValue:
    return _manage(find_league(code))


@blueprint.post("/leagues/<code>/manage")
def rename(code: str) -> ResponseReturnValue:
    league = find_league(code)
    try:
        services().leagues.rename(league, _typed_name())
    except Refusal as refusal:
        return _manage(league, refusal), 422
    return _to_the_table(league)


@blueprint.route("/leagues/<code>/remove", methods=["GET", "POST"])
def remove(code: str) -> ResponseReturnValue:
    league = find_league(code)
    if request.method != "POST":
        return render_template("leagues/remove.html", league=league)
    services().leagues.remove(league)
    flash(f"“{words.isolated(league.name)}” has been removed. Its games are all still here.")
    return redirect(url_for(".index"), 303)


@blueprint.route("/leagues/<code>/games", methods=["GET", "POST"])
def add_games(code: str) -> ResponseReturnValue:
    league, leagues = find_league(code), services().leagues
    if request.method == "POST":
        leagues.enter(league, request.form.getlist("game"))
        return _to_the_table(league)
    homes = leagues.by_game()
    listings = services().games.listings()
    others = [each for each in listings if not each.removed and homes.get(each.code) != league]
    games = paged(others, _GAMES_A_PAGE)
    return render_template("leagues/add_games.html", league=league, games=games, homes=homes)


@blueprint.route("/games/<code>/league", methods=["GET", "POST"])
def move_game(code: str) -> ResponseReturnValue:
    game, leagues = find_game(code), services().leagues
    home = leagues.of(game)
    if request.method != "POST":
        form = {"league": home.code if home else ""}
        return render_template(
            "leagues/move.html", game=game, leagues=leagues.all(), form=form, problems={}
        )
    if chosen := request.form.get("league"):
        league = find_league(chosen)
        leagues.enter(league, [game.code])
        return _to_the_table(league)
    if home:
        leagues.withdraw(home, game)
    flash("This game is in no league.")
    return redirect(url_for("results.page", code=game.code), 303)


def _typed_name() -> str:
    return parse_league_name({"name": request.form.get("name", "")})


def _to_the_table(league: League) -> ResponseReturnValue:
    return redirect(url_for("league.table", code=league.code), 303)


def _index(refusal: Refusal | None = None) -> str:
    return render_template(
        "leagues/index.html",
        leagues=services().leagues.all(),
        form=request.form,
        problems=refusal.problems if refusal else {},
    )


def _manage(league: League, refusal: Refusal | None = None) -> str:
    leagues = services().leagues
    games = {game.code: game for game in leagues.games(league)}
    aliases = [alias for alias in leagues.aliases(league) if not alias.game or alias.game in games]
    return render_template(
        "leagues/manage.html",
        league=league,
        aliases=reversed(aliases),
        games=games,
        form=request.form if refusal else {"name": league.name},
        problems=refusal.problems if refusal else {},
    )
