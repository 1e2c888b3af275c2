"""The banker's board, and the taps on it."""

from flask import Blueprint, make_response, redirect, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from companion.results import figures
from companion.rules import hand, moves, offers, staking
from companion.rules.play import objection
from companion.rules.standings import unclaimed
from companion.storage.types import Game
from companion.taps import undoing
from companion.web import live, qr, tapping
from companion.web.cells import board_cells
from companion.web.overview import overview_of
from companion.web.pages import wants_fragment
from companion.web.services import find_game, is_decided, services
from companion.wording import commentary
from companion.wording.labels import entry_label

blueprint = Blueprint("bank", __name__, url_prefix="/bank/<code>")
blueprint.add_app_template_global(tapping.as_json)

_DEAL = moves.Deal()


@blueprint.get("")
def board(code: str) -> ResponseReturnValue:
    return page(find_game(code))


@blueprint.get("/stream")
def stream(code: str) -> ResponseReturnValue:
    return live.game_stream(code, _live_view)


@blueprint.post("")
def tap(code: str) -> ResponseReturnValue:
    return back_to_board(tapping.submit(code, tapping.action_on_the_button()))


@blueprint.post("/from-a-sheet")
def tap_in_a_sheet(code: str) -> ResponseReturnValue:
    return close_sheet(tapping.submit(code, tapping.action_on_the_button()))


def page(game: Game, message: str | None = None, sheet: str = "") -> str:
    invitation = qr.invitation(f"/watch/{game.code}")
    return _live_view(game).page(
        "bank/board.html", invitation=invitation, message=message, sheet=sheet
    )


def update(game: Game) -> str:
    return _live_view(game).update(services().channels.named(game.code))


def back_to_board(tapped: tapping.Tapped) -> ResponseReturnValue:
    game, _, message = tapped
    if wants_fragment():
        return tapping.reply(tapped, _live_view(game))
    if message:
        return page(game, message), tapped.status
    return redirect(url_for("bank.board", code=game.code), 303)


def close_sheet(tapped: tapping.Tapped) -> Response:
    reply = make_response(back_to_board(tapped))
    reply.headers["HX-Trigger"] = "close-sheet"
    return reply


def _live_view(game: Game) -> live.LiveView:
    return live.LiveView(game.revision, "bank/_board.html", lambda: _context(game))


def _context(game: Game) -> dict[str, object]:
    log, table = game.log, game.table
    decided, overview = is_decided(game), overview_of(game)
    undo, redo = undoing.to_undo(log), undoing.to_redo(log)
    return {
        "game": game,
        "table": table,
        "showing": tapping.Showing.now(log),
        "overview": overview,
        "rows": [(overview.players[p.id], board_cells(table, p.id)) for p in table.seated],
        "news": commentary.latest(log),
        "just_claimed": [table.player(p).name for p in game.meta.seating.just_claimed(log)],
        "undo": undo and entry_label(log, undo),
        "redo": redo and entry_label(log, redo),
        "leader": hand.leader(table),
        "too_few": offers.too_few_to_play(table),
        "can_deal": not objection(table, _DEAL),
        "can_repeat": offers.same_again(table) is not None,
        "can_have_missed": offers.can_have_missed_a_horse(table),
        "one_more": offers.one_more_round(table),
        "verdict": figures.headline(table, decided) if table.phase == "finished" else None,
        "decided": decided,
        "picks": staking.of(table).picks,
        "unclaimed": unclaimed(table),
    }
