"""The players' view, on a phone or a television."""

from flask import (
    Blueprint,
    request,
)
from flask.typing import ResponseReturnValue

from companion.reports import commentary
from companion.reports import results as figures
from companion.rules import settle
from companion.rules.standings import standings
from companion.storage.shapes import Game
from companion.web import qr, sse
from companion.web.access.guard import open_to_all
from companion.web.services import find_game
from companion.web.watch.me import following, known, picked

blueprint = Blueprint("watch", __name__, url_prefix="/watch/<code>")

_RECENT_EVENTS = 3


@blueprint.get("")
@open_to_all
def view(code: str) -> ResponseReturnValue:
    game = find_game(code)
    invitation = qr.invitation(f"/watch/{game.code}")
    return _view_picture(game, picked(game)).page("watch/view.html", invitation=invitation)


@blueprint.get("/stream")
@open_to_all
def view_stream(code: str) -> ResponseReturnValue:
    me = request.args.get("me", type=int)
    return sse.game_pictures(code, lambda game: _view_picture(game, known(game, me)))


@blueprint.get("/events")
@open_to_all
def events(code: str) -> ResponseReturnValue:
    return sse.versions(find_game(code).code)


def _view_picture(game: Game, me: int | None) -> sse.Picture:
    def context() -> dict[str, object]:
        table = game.table
        rows = standings(table)
        return following(game, me) | {
            "rows": rows,
            "mine": next((row for row in rows if row.player.id == me), None),
            "owed": settle.owed(table).get(me or 0),
            "news": commentary.recent(game.night, me, _RECENT_EVENTS),
            "verdict": figures.verdict(table) if table.phase == "finished" else None,
        }

    return sse.Picture(game.stamp, "watch/_view.html", context, me)
