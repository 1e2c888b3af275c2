"""Running the named leagues: their settings, their games, and starting one."""

from collections import defaultdict

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion import codes
from companion.evening.scorecard import Scorecard
from companion.game.game import Game
from companion.leagues import wording
from companion.leagues.types import LEAGUE_CODE_LENGTH, League, parse_league_name
from companion.rules.errors import Refusal
from companion.rules.names import name_key, told_apart
from companion.web.common import forms
from companion.web.common.services import evening_of, find_game, services
from companion.web.leagues.blueprint import blueprint
from companion.web.leagues.lookup import find_league, menu
from companion.web.live.updates import announce_after_reply
from companion.wording import words
from companion.wording.payments import payments_stored_with


@blueprint.get("/leagues")
def index() -> ResponseReturnValue:
    return _index()


@blueprint.post("/leagues")
def create() -> ResponseReturnValue:
    try:
        league = services().leagues.create(_typed_name(), request.form.get("code", ""))
    except Refusal as refusal:
        return _index(refusal), 422
    if game := request.form.get("game"):
        in_a_league = services().leagues.by_game()
        evening = evening_of(find_game(game))
        services().leagues.enter(
            league, [code for code in evening.games if code not in in_a_league]
        )
    return _to_the_table(league)


@blueprint.get("/leagues/<code>/manage")
def manage(code: str) -> ResponseReturnValue:
    return _manage(find_league(code))


@blueprint.post("/leagues/<code>/manage")
def change_settings(code: str) -> ResponseReturnValue:
    league = find_league(code)
    try:
        services().leagues.change(_with_typed_settings(league))
    except Refusal as refusal:
        return _manage(league, refusal), 422
    return _to_the_table(league)


@blueprint.route("/leagues/<code>/games", methods=["GET", "POST"])
def add_games(code: str) -> ResponseReturnValue:
    """List the games that could join the league, or add the ticked ones on a POST.

    The list is not split into pages, since changing page would lose the ticks.
    """
    league, leagues = find_league(code), services().leagues
    homes = leagues.by_game()
    others = [
        Scorecard.of(listing)
        for listing in services().games.listings()
        if homes.get(listing.code) != league
    ]
    if request.method == "POST":
        ticked = set(request.form.getlist("game"))
        added = [game.code for game in others if game.code in ticked]
        leagues.enter(league, added)
        flash(f"Added {words.counted(len(added), 'game')}." if added else "No game was added.")
        return _to_the_table(league)
    others.sort(key=lambda game: game.date, reverse=True)
    return render_template("leagues/add_games.html", league=league, games=others, homes=homes)


@blueprint.get("/games/<code>/league")
def move_game(code: str) -> ResponseReturnValue:
    """Show the form for a game's date and its league."""
    return _game_page(find_game(code))


@blueprint.post("/games/<code>/league")
def save_game(code: str) -> ResponseReturnValue:
    game, leagues = find_game(code), services().leagues
    chosen = request.form.get("league")
    league = find_league(chosen) if chosen else None
    typed_date = request.form.get("date", game.date.isoformat())
    try:
        day = game.date if typed_date == game.date.isoformat() else forms.past_date(request.form)
    except Refusal as refusal:
        return _game_page(game, refusal), 422
    if day != game.date:
        services().games.set_date(game, day)
        announce_after_reply(game.code)
        flash(f"The game’s date is now {words.date(day)}.")
    if league:
        leagues.enter(league, [game.code])
        return _to_the_table(league)
    if home := leagues.of(game):
        leagues.withdraw(home, game)
        flash("This game is now in no league.")
    return redirect(url_for("watch.results_page", code=game.code), 303)


def _with_typed_settings(league: League) -> League:
    month = request.form.get("season_starts", league.season_starts, type=int)
    if month not in wording.MONTHS:
        raise Refusal("Choose the month in which the season starts.", "season_starts")
    asked = request.form.get("rank_by", league.rank_by)
    rank_by = next((ranking for ranking in wording.RANKINGS if ranking == asked), None)
    if rank_by is None:
        raise Refusal("Choose what the league is ranked by.", "rank_by")
    return league._replace(name=_typed_name(), season_starts=month, rank_by=rank_by)


def _game_page(game: Game, refusal: Refusal | None = None) -> str:
    home = services().leagues.of(game)
    stored = {"league": home.code if home else "", "date": game.date.isoformat()}
    evening = evening_of(game)
    return render_template(
        "leagues/game.html",
        game=game,
        has_a_league=home is not None,
        other_games=len(evening.numbers.keys() - {game.code}),
        linked_by_league=services().evenings.depends_on_league(game.code),
        payments=payments_stored_with(evening, game.code),
        leagues=menu(services().leagues),
        form=request.form if refusal else stored,
        problems=refusal.problems if refusal else {},
    )


def _typed_name() -> str:
    return parse_league_name({"name": request.form.get("name", "")})


def _to_the_table(league: League) -> ResponseReturnValue:
    return redirect(url_for("leagues.table", code=league.code), 303)


def _index(refusal: Refusal | None = None) -> str:
    return render_template(
        "leagues/index.html",
        leagues=menu(services().leagues),
        first_game=find_game(code) if (code := request.values.get("game")) else None,
        new_code=codes.make(LEAGUE_CODE_LENGTH),
        form=request.form,
        problems=refusal.problems if refusal else {},
    )


def _manage(league: League, refusal: Refusal | None = None) -> str:
    leagues = services().leagues
    games = {game.code: game for game in leagues.games(league)}
    # An alias outlasts its player being edited out of a result, in case that is undone.
    seated = {
        (game.code, name_key(name)) for game in games.values() for name in told_apart(game.players)
    }
    aliases = [
        a for a in leagues.aliases(league) if not a.game or (a.game, name_key(a.name)) in seated
    ]
    pastes = defaultdict(list)
    for stored in leagues.past_results(league):
        pastes[stored.paste].append(stored.date)
    return render_template(
        "leagues/manage.html",
        league=league,
        aliases=reversed(aliases),
        games=games,
        pastes=pastes,
        form=request.form
        if refusal
        else {key: str(value) for key, value in league._asdict().items()},
        problems=refusal.problems if refusal else {},
    )
