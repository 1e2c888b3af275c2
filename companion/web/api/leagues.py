"""The leagues' routes in the JSON API."""

from flask import request, url_for
from flask.typing import ResponseReturnValue

from companion.evening.standings import standings_of
from companion.leagues.types import League, parse_league_name
from companion.web.access.guard import open_to_all
from companion.web.api.blueprint import blueprint
from companion.web.api.games import json_body
from companion.web.common.services import find_game, services
from companion.web.leagues.lookup import find_league, roster_of
from companion.web.live.updates import wake_televisions


@blueprint.post("/leagues")
def create_league() -> ResponseReturnValue:
    league = services().leagues.create(parse_league_name(json_body()))
    return _league_as_json(league), 201, {"Location": url_for(".league_state", code=league.code)}


@blueprint.get("/leagues/<code>")
@open_to_all
def league_state(code: str) -> ResponseReturnValue:
    return _league_as_json(find_league(code))


@blueprint.route("/leagues/<code>/games/<game>", methods=["PUT", "DELETE"])
def league_game(code: str, game: str) -> ResponseReturnValue:
    league = find_league(code)
    if request.method == "PUT":
        services().leagues.enter(league, [find_game(game).code])
    else:
        services().leagues.withdraw(league, find_game(game))
    wake_televisions()
    return _league_as_json(league)


def _league_as_json(league: League) -> dict[str, object]:
    roster = roster_of(league)
    return {
        "code": league.code,
        "name": league.name,
        "games": [game.code for game in roster.games if game.listing],
        "members": [
            {
                "place": row.place,
                "name": row.member.name,
                "played": row.played,
                "won": row.won,
                "net": row.net,
                "best": row.best,
            }
            for row in standings_of(roster, league.rank_by).rows
        ],
    }
