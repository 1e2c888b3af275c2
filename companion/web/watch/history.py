"""The page of every chip that moved."""

from collections.abc import Callable

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from companion.storage.types import Game
from companion.web import live
from companion.web.access.guard import is_banker, open_to_all
from companion.web.services import find_game, is_decided
from companion.web.watch.me import following
from companion.wording.history import page_of

blueprint = Blueprint("history", __name__, url_prefix="/watch/<code>/history")


@blueprint.get("")
@open_to_all
def page(code: str) -> ResponseReturnValue:
    return _view()(find_game(code)).page("watch/history.html")


@blueprint.get("/stream")
@open_to_all
def stream(code: str) -> ResponseReturnValue:
    return live.game_stream(code, _view())


def _view() -> Callable[[Game], live.LiveView]:
    asked, banker = request.args.get("page", 1, int), is_banker()

    def live_view(game: Game) -> live.LiveView:
        number = min(max(asked, 1), game.table.round)

        def context() -> dict[str, object]:
            shared = following(game, None, is_decided(game))
            return shared | {"page": page_of(game.log, number), "banker": banker}

        return live.LiveView(game.revision, "watch/_history.html", context, (number, banker))

    return live_view
