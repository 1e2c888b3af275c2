"""The evening's page: all of a table's games in one list of standings and one of payments."""

from functools import partial

from flask.typing import ResponseReturnValue

from companion.game.game import Game
from companion.results.evening import EveningResults
from companion.web.access.guard import is_banker, open_to_all
from companion.web.common.services import find_game, services
from companion.web.live import streams
from companion.web.watch.blueprint import blueprint
from companion.web.watch.me import picked, players_stream, shared_context
from companion.wording import evening as wording


@blueprint.get("/evening")
@open_to_all
def evening_page(code: str) -> ResponseReturnValue:
    game = find_game(code)
    return _live_view(game, picked(game), is_banker()).page("watch/evening.html")


@blueprint.get("/evening/stream")
@open_to_all
def evening_stream(code: str) -> ResponseReturnValue:
    return players_stream(code, partial(_live_view, banker=is_banker()))


def _live_view(game: Game, me: int | None, banker: bool) -> streams.LiveView:
    def context() -> dict[str, object]:
        evening = services().games.evening_of(game)
        return shared_context(game, me) | {
            "banker": banker,
            "results": EveningResults.of(evening, game.date),
            "games": [(n, each.code, wording.outcome(each)) for n, each in evening.games.items()],
            "own_part": wording.own_part(evening, game.table.player(me).name) if me else None,
        }

    return streams.LiveView(game.revision, "watch/_evening.html", context, (me, banker))
