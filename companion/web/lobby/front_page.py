"""The front page: the banker's list of games, or for anyone else a box for a code."""

from flask import jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion import codes
from companion.leagues.types import LEAGUE_CODE_LENGTH
from companion.rules.setup import DEFAULTS
from companion.storage.errors import NoSuchGame
from companion.web.access import guard
from companion.web.common.services import find_game
from companion.web.leagues.lookup import find_league
from companion.web.lobby import games_list
from companion.web.lobby.blueprint import blueprint


@blueprint.get("/")
@guard.open_to_all
def home() -> ResponseReturnValue:
    if "code" in request.args:
        try:
            return redirect(_page_for(request.args["code"]))
        except NoSuchGame as error:
            return render_template("lobby/welcome.html", problems={"code": str(error)}), 404
    if not guard.is_banker():
        return render_template("lobby/welcome.html", problems={})
    return games_list.page()


def _page_for(typed: str) -> str:
    """Return the address of the league or game with the typed code.

    With `?race`, return the address of its television page instead.
    """
    on_television = "race" in request.args
    if len(codes.tidy(typed)) == LEAGUE_CODE_LENGTH:
        page = "leagues.television" if on_television else "leagues.table"
        return url_for(page, code=find_league(typed).code)
    return url_for(
        "watch.race" if on_television else "watch.phone_page", code=find_game(typed).code
    )


@blueprint.get("/rules")
@guard.open_to_all
def rules() -> ResponseReturnValue:
    game = find_game(request.args["game"]) if "game" in request.args else None
    terms = DEFAULTS
    if game:
        terms = dict(game.table.terms) | {"ante": game.table.ante}
    return render_template("lobby/rules.html", game=game, terms=terms, banker=guard.is_banker())


@blueprint.get("/manifest.webmanifest")
@guard.open_to_all
def manifest() -> ResponseReturnValue:
    response = jsonify(
        name="Newmarket Companion",
        short_name="Newmarket",
        # With no start_url, a page that is added to a home screen opens that page.
        scope=url_for(".home"),
        # Not standalone, where an iPad has no way back from a download.
        display="minimal-ui",
        background_color="#0f3d2e",
        theme_color="#0b2c21",
        icons=[
            {"src": url_for("static", filename="icons/icon.svg"), "sizes": "any"},
            {"src": url_for("static", filename="icons/icon-192.png"), "sizes": "192x192"},
        ],
    )
    response.mimetype = "application/manifest+json"
    return response
