"""The evening's page: all its games, added up into one podium and one list of payments."""

from functools import partial

from flask.typing import ResponseReturnValue

from companion.game.game import Game
from companion.results.finale import Finale
from companion.web.access.guard import is_banker, open_to_all
from companion.web.common.services import evening_of, find_game
from companion.web.live import streams
from companion.web.watch.blueprint import blueprint
from companion.web.watch.me import picked, players_stream, shared_context
from companion.wording.payments import own_parts
from companion.wording.results import outcome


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
        evening = evening_of(game)
        return shared_context(game, me, evening) | {
            "banker": banker,
            "evening": evening,
            "finale": Finale.of(evening),
            "outcomes": {code: outcome(evening, code) for code in evening.numbers},
            "own_parts": own_parts(evening, game.code, me),
        }

    return streams.LiveView(game.revision, "watch/_evening.html", context, (me, banker))
