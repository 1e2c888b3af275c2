"""The JSON API."""

import json

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from companion.rules import betting, settle
from companion.rules.chips import CENTRE
from companion.rules.errors import Malformed
from companion.rules.moves import parse_move
from companion.rules.setup import parse_setup
from companion.rules.stale import check_fresh
from companion.rules.standings import standings
from companion.storage.shapes import Game
from companion.web.access.guard import open_to_all
from companion.web.services import commit, find_game, services

blueprint = Blueprint("api", __name__, url_prefix="/api/games")


@blueprint.post("")
def start() -> ResponseReturnValue:
    game = services().games.start(parse_setup(_body()))
    return _state(game), 201, {"Location": url_for(".state", code=game.code)}


@blueprint.get("/<code>")
@open_to_all
def state(code: str) -> ResponseReturnValue:
    return _state(find_game(code))


@blueprint.post("/<code>/moves")
def move(code: str) -> ResponseReturnValue:
    game, body = find_game(code), _body()
    seen = body.pop("seen", None) if isinstance(body, dict) else None
    if seen is not None and type(seen) is not int:
        raise Malformed({"seen": "The field 'seen' must be a version number."})
    made = parse_move(body)

    def advance(game: Game) -> Game:
        check_fresh(game.night, made, seen)
        return game._replace(night=game.night.after(made))

    return _state(commit(game, advance))


def _body() -> object:
    try:
        return json.loads(request.get_data())
    except RecursionError:
        raise Malformed({"": "That JSON is nested too deeply to be a setup or a move."}) from None
    except ValueError:
        raise Malformed({"": "The body of the request must be JSON."}) from None


def _state(game: Game) -> dict[str, object]:
    table = game.table
    chips = betting.shown(table)
    places = {row.player.id: row.place for row in standings(table)}
    return {
        "code": game.code,
        "version": game.night.version,
        "title": table.terms.title,
        "phase": table.phase,
        "final": table.final,
        "rounds_played": table.rounds_played,
        "ante": table.ante,
        "dealer": betting.dealer(table),
        "centre": chips[CENTRE],
        "horses": {horse: chips[horse] for horse in table.terms.horses},
        "players": [
            {
                "id": player.id,
                "name": player.name,
                "chips": chips[player.id],
                "bought": player.bought,
                "status": table.status(player),
                "rank": places[player.id],
            }
            for player in table.players
        ],
        "payments": [
            {"from": payer, "to": payee, "amount": pence}
            for payer, payee, pence in settle.payments(table)
        ],
    }
