"""The JSON API."""

import json

from flask import request, url_for
from flask.typing import ResponseReturnValue

from companion.evening.starting import start_game
from companion.game.game import Game
from companion.rules import betting, people, settle
from companion.rules.chips import CENTRE
from companion.rules.errors import Malformed
from companion.rules.moves import parse_move
from companion.rules.setup import parse_new_setup
from companion.rules.standings import standings
from companion.taps.conflicts import check_fresh
from companion.web.access.guard import open_to_all
from companion.web.api.blueprint import blueprint
from companion.web.common.services import find_game, services
from companion.web.live.updates import update_game


@blueprint.post("/games")
def start() -> ResponseReturnValue:
    game = start_game(services().games, parse_new_setup(json_body()))
    return _state(game), 201, {"Location": url_for(".state", code=game.code)}


@blueprint.get("/games/<code>")
@open_to_all
def state(code: str) -> ResponseReturnValue:
    return _state(find_game(code))


@blueprint.post("/games/<code>/moves")
def move(code: str) -> ResponseReturnValue:
    game, body = find_game(code), json_body()
    seen = body.pop("seen", None) if isinstance(body, dict) else None
    if seen is not None and type(seen) is not int:
        raise Malformed({"seen": "The field 'seen' must be a version number."})
    made = parse_move(body)

    def play(game: Game) -> tuple[Game, None]:
        check_fresh(game.log, made, seen)
        people.check_new_name(game.table, made)
        return game.with_log(game.log.after(made)), None

    game, _ = update_game(game.code, play)
    return _state(game)


def json_body() -> object:
    try:
        return json.loads(request.get_data())
    except RecursionError:
        raise Malformed({"": "That JSON is nested too deeply to be understood."}) from None
    except ValueError:
        raise Malformed({"": "The body of the request must be JSON."}) from None


def _state(game: Game) -> dict[str, object]:
    table = game.table
    chips = betting.shown(table)
    places = {row.player.id: row.place for row in standings(table)}
    return {
        "code": game.code,
        "version": game.log.version,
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
