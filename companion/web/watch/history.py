"""The page of every chip that moved."""

from math import ceil

from flask import request
from flask.typing import ResponseReturnValue

from companion.game.game import Game
from companion.web.access.guard import is_banker, open_to_all
from companion.web.common.paging import page_of
from companion.web.common.services import find_game
from companion.web.live import streams
from companion.web.watch.blueprint import blueprint
from companion.web.watch.me import evening_once_stopped, picked, players_stream, shared_context
from companion.wording.history import History

_ROUNDS_A_PAGE = 10


@blueprint.get("/history")
@open_to_all
def history_page(code: str) -> ResponseReturnValue:
    game, page_number = find_game(code), request.args.get("page", 1, int)
    return _live_view(game, page_number, picked(game), is_banker()).page("watch/history.html")


@blueprint.get("/history/stream")
@open_to_all
def history_stream(code: str) -> ResponseReturnValue:
    page_number, banker = request.args.get("page", 1, int), is_banker()
    return players_stream(code, lambda game, me: _live_view(game, page_number, me, banker))


def _live_view(game: Game, page_number: int, me: int | None, banker: bool) -> streams.LiveView:
    # Each page number's HTML is cached, so numbers that no page has must not grow the cache.
    page_number = min(max(page_number, 1), ceil(game.table.round / _ROUNDS_A_PAGE))

    def context() -> dict[str, object]:
        history = History(game.log)
        page = page_of(history.round_numbers, page_number, _ROUNDS_A_PAGE)
        return shared_context(game, me, evening_once_stopped(game, me)) | {
            "page": page,
            "chapters": [history.chapter(each) for each in page.items],
            "banker": banker,
        }

    audience = (page_number, me, banker)
    return streams.LiveView(game.revision, "watch/_history.html", context, audience)
