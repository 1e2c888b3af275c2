"""Which player a phone belongs to, and what every page that follows a game shows."""

from flask import Response, after_this_request, request

from companion.rules.fields import same_name
from companion.rules.standings import on_horses
from companion.storage.shapes import Game
from companion.web.overview import overview_of
from companion.web.services import find_game

_REMEMBER_ME_SECONDS = 7 * 24 * 60 * 60


def picked(game: Game) -> int | None:
    """The player whose phone this is. `?me=` sets it, and a cookie remembers."""
    cookie = f"me-{game.code}"
    if "me" not in request.args:
        return known(game, request.cookies.get(cookie, type=int))
    me = known(game, request.args.get("me", type=int))

    @after_this_request
    def remember(response: Response) -> Response:
        response.set_cookie(cookie, str(me), _REMEMBER_ME_SECONDS if me else 0, samesite="Lax")
        return response

    return me


def known(game: Game, player_id: int | None) -> int | None:
    return player_id if any(player.id == player_id for player in game.table.players) else None


def following(game: Game, me: int | None) -> dict[str, object]:
    return {
        "game": game,
        "table": game.table,
        "overview": overview_of(game),
        "on_horses": on_horses(game.table),
        "me": me,
        "me_next": _same_player_in_successor(game, me),
    }


def _same_player_in_successor(game: Game, me: int | None) -> int | None:
    if not (game.beside.successor and me):
        return None
    name, others = game.table.player(me).name, find_game(game.beside.successor).table.players
    return next((player.id for player in others if same_name(player.name, name)), None)
