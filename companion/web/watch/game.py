"""What anyone with a game's code may see."""

from flask import (
    Blueprint,
    Response,
    after_this_request,
    render_template,
    request,
    stream_with_context,
)
from flask.typing import ResponseReturnValue

from companion.reports import commentary, exports
from companion.reports import results as figures
from companion.reports.chart import chart_of
from companion.reports.group_chat import chat_text
from companion.reports.history import page_of
from companion.rules import settle
from companion.rules.fields import same_name
from companion.rules.standings import face_up_deal_matters, on_horses, standings, unclaimed
from companion.storage.shapes import Game
from companion.web import qr, sse
from companion.web.access.guard import is_banker, open_to_all
from companion.web.channels import Scene
from companion.web.overview import overview_of
from companion.web.pages import download, wants_fragment
from companion.web.services import find_game, services

blueprint = Blueprint("watch", __name__, url_prefix="/watch/<code>")

_RECENT_EVENTS = 3
_REMEMBER_ME_SECONDS = 7 * 24 * 60 * 60


@blueprint.get("")
@open_to_all
def view(code: str) -> ResponseReturnValue:
    scene = sse.load_scene(code)
    invitation = qr.invitation(f"/watch/{scene.game.code}")
    context = _view_context(scene, _me(scene.game))
    return render_template("watch/view.html", invitation=invitation, **context)


@blueprint.get("/events")
@open_to_all
def events(code: str) -> ResponseReturnValue:
    game = find_game(code)

    def render(scene: Scene, me: int | None) -> str:
        return render_template("watch/_view.html", **_view_context(scene, me))

    me = _known(game, request.args.get("me", type=int))
    stream = sse.events(game.code, request.args.get("stamp"), me, render)
    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    return Response(stream_with_context(stream), headers=headers, mimetype="text/event-stream")


@blueprint.get("/history")
@open_to_all
def history(code: str) -> ResponseReturnValue:
    game = find_game(code)
    page = page_of(game.night, request.args.get("page", 1, int))
    return render_template(
        "watch/history.html", game=game, overview=overview_of(game), page=page, banker=is_banker()
    )


@blueprint.get("/results")
@open_to_all
def results(code: str) -> ResponseReturnValue:
    scene = sse.load_scene(code)
    game, me = scene.game, _me(scene.game)
    table, night_results = game.table, figures.results_of(game.night)
    return render_template(
        "watch/_results.html" if wants_fragment() else "watch/results.html",
        **_scene_context(scene, me),
        banker=is_banker(),
        results=night_results,
        headline=figures.headline(table),
        chart=chart_of(night_results),
        topped_up=figures.anyone_topped_up(table),
        unclaimed=unclaimed(table),
        face_up_matters=face_up_deal_matters(table),
        settles=settle.applies(table),
        payments=figures.payment_lines(table),
        worth=settle.worth(table),
        chat_text=chat_text(table, game.started),
    )


@blueprint.get("/standings.<any(csv, xlsx, txt):kind>")
@blueprint.get("/record.json", defaults={"kind": "json"})
@open_to_all
def export(code: str, kind: str) -> ResponseReturnValue:
    return download(*exports.export(services().games, find_game(code), kind))


def _scene_context(scene: Scene, me: int | None) -> dict[str, object]:
    game = scene.game
    return {
        "scene": scene,
        "game": game,
        "table": game.table,
        "overview": overview_of(game),
        "on_horses": on_horses(game.table),
        "me": me,
        "me_next": _same_player_in_successor(scene, me),
    }


def _view_context(scene: Scene, me: int | None) -> dict[str, object]:
    table = scene.game.table
    rows = standings(table)
    return _scene_context(scene, me) | {
        "rows": rows,
        "mine": next((row for row in rows if row.player.id == me), None),
        "owed": settle.owed(table).get(me or 0),
        "news": commentary.recent(scene.game.night, me, _RECENT_EVENTS),
        "verdict": figures.verdict(table) if table.phase == "finished" else None,
    }


def _me(game: Game) -> int | None:
    """The player whose phone this is. `?me=` sets it, and a cookie remembers."""
    cookie = f"me-{game.code}"
    if "me" not in request.args:
        return _known(game, request.cookies.get(cookie, type=int))
    me = _known(game, request.args.get("me", type=int))

    @after_this_request
    def remember(response: Response) -> Response:
        response.set_cookie(cookie, str(me), _REMEMBER_ME_SECONDS if me else 0, samesite="Lax")
        return response

    return me


def _known(game: Game, player_id: int | None) -> int | None:
    return player_id if any(player.id == player_id for player in game.table.players) else None


def _same_player_in_successor(scene: Scene, me: int | None) -> int | None:
    mine = [player.name for player in scene.game.table.players if player.id == me]
    if not (scene.successor and mine):
        return None
    others = find_game(scene.successor).table.players
    return next((player.id for player in others if same_name(player.name, mine[0])), None)
