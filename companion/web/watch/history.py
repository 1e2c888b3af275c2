"""The page of every chip that moved."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from companion.taps.game import Game
from companion.web import live
from companion.web.access.guard import is_banker, open_to_all
from companion.web.overview import overview_of
from companion.web.services import find_game
from companion.wording.history import history_page

blueprint = Blueprint("history", __name__, url_prefix="/watch/<code>/history")


@blueprint.get("")
@open_to_all
def page(code: str) -> ResponseReturnValue:
    number = request.args.get("page", 1, int)
    return _live_view(find_game(code), number, is_banker()).page("watch/history.html")


@blueprint.get("/stream")
@open_to_all
def stream(code: str) -> ResponseReturnValue:
    number, banker = request.args.get("page", 1, int), is_banker()
    return live.game_stream(code, lambda game: _live_view(game, number, banker))


def _live_view(game: Game, number: int, banker: bool) -> live.LiveView:
    # A rendered view is kept for each page number, so a made-up number must not add another.
    number = min(max(number, 1), game.table.round)

    def context() -> dict[str, object]:
        return {
            "game": game,
            "overview": overview_of(game),
            "page": history_page(game.log, number),
            "banker": banker,
        }

    return live.LiveView(game.revision, "watch/_history.html", context, (number, banker))
