"""The banker's board, and the taps on it."""

from typing import NamedTuple

from flask import make_response, redirect, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from companion.game.game import Game
from companion.results.finale import name_of_finale
from companion.rules import moves, offers, people, staking
from companion.rules.play import objection
from companion.rules.table import Player, Table
from companion.taps import undoing
from companion.web.access import phones
from companion.web.bank.blueprint import blueprint
from companion.web.common import qr
from companion.web.common.replies import wants_fragment
from companion.web.common.services import evening_of, find_game
from companion.web.live import streams
from companion.web.live.updates import channels
from companion.web.table import tapping
from companion.web.table.cells import Cell, board_cells
from companion.web.table.overview import Overview, overview_of, phase_of
from companion.wording.commentary import Line
from companion.wording.labels import entry_label
from companion.wording.news import board_news
from companion.wording.results import headline
from companion.wording.short_names import ShortName

_DEAL = moves.Deal()


class GridRow(NamedTuple):
    """One player's row on the board. Its HTML is cached, so it holds only what is displayed."""

    id: int
    silks: int
    name: ShortName
    chips: int
    tag: str
    to_place: int
    borrowed: int
    waiting: bool
    on_a_phone: bool
    cells: tuple[Cell, ...]
    place: int | None
    """The player's place, which is None until the last round is over."""


@blueprint.get("")
def board(code: str) -> ResponseReturnValue:
    return render_page(find_game(code))


@blueprint.get("/stream")
def stream(code: str) -> ResponseReturnValue:
    return streams.game_stream(code, _live_view)


@blueprint.post("")
def tap(code: str) -> ResponseReturnValue:
    return back_to_board(tapping.submit(code, tapping.action_from_request()))


@blueprint.post("/from-a-sheet")
def tap_in_a_sheet(code: str) -> ResponseReturnValue:
    return close_sheet(tapping.submit(code, tapping.action_from_request()))


def render_page(game: Game, message: str | None = None, sheet: str = "") -> str:
    """Render the whole page, with a message or an open sheet for a browser with no script."""
    phones.identify()
    invitation = qr.invitation(f"/watch/{game.code}")
    return _live_view(game).page(
        "bank/board.html", invitation=invitation, message=message, sheet=sheet
    )


def render_fragment(game: Game) -> str:
    """Render the board alone, for htmx to morph into the page."""
    return _live_view(game).update(channels().named(game.code))


def back_to_board(tapped: tapping.TapResult) -> ResponseReturnValue:
    game, message = tapped.game, tapped.message
    if wants_fragment():
        return tapping.reply(tapped, _live_view(game))
    if message:
        return render_page(game, message), tapped.status
    return redirect(url_for("bank.board", code=game.code), 303)


def close_sheet(tapped: tapping.TapResult) -> Response:
    reply = make_response(back_to_board(tapped))
    reply.headers["HX-Trigger"] = "close-sheet"
    return reply


def _live_view(game: Game) -> streams.LiveView:
    return streams.LiveView(game.revision, "bank/_board.html", lambda: _context(game))


def _context(game: Game) -> dict[str, object]:
    log, table = game.log, game.table
    decided, overview = game.decided, overview_of(game)
    undo, redo = undoing.to_undo(log), undoing.to_redo(log)
    news = board_news(game)
    return {
        "game": game,
        "table": table,
        "here": url_for("bank.board", code=game.code),
        "showing": tapping.Showing.from_log(log),
        "bankers_move": next((entry for entry in log.entries() if not entry.from_a_phone), None),
        "overview": overview,
        "decided": decided,
        "headline": headline(table, decided) if decided else None,
        "finale": name_of_finale(evening_of(game)) if decided else None,
        "phase": phase_of(table, decided),
        "ante": _ante_to_show(table),
        "rows": [_row(table, overview, player) for player in table.seated],
        "news": news,
        "news_size": _news_size(news, overview),
        "undo": undo and entry_label(log, undo),
        "redo": redo and entry_label(log, redo),
        "too_few": offers.too_few_to_play(table),
        "can_deal": not objection(table, _DEAL),
        "can_repeat": offers.same_again(table) is not None,
        "can_add_missed_horse": offers.can_have_missed_a_horse(table),
        "picks": staking.of(table).picks,
    }


def _row(table: Table, overview: Overview, player: Player) -> GridRow:
    view = overview.players[player.id]
    return GridRow(
        id=player.id,
        silks=view.silks,
        name=view.name,
        chips=view.chips,
        tag=view.tag,
        to_place=view.to_place,
        borrowed=people.topped_up_by(table, player),
        waiting=view.waiting,
        on_a_phone=view.on_a_phone,
        cells=board_cells(table, player),
        place=view.place_to_tell if table.phase == "finished" else None,
    )


def _ante_to_show(table: Table) -> int | None:
    """Return the ante to display, or None outside the betting or if it is always one chip."""
    is_usual = table.ante == 1 and not table.terms.ante_rises_every
    return table.ante if table.phase == "betting" and not is_usual else None


def _news_size(news: list[Line], overview: Overview) -> str:
    """Return the CSS class that sizes the board's news and coaching text to fit its space."""
    if overview.coaching.steps:
        return "with-steps"
    lines = [line for line in (*news, overview.coaching.note) if line]
    letters = sum(len(str(line)) for line in lines)
    if letters > 150 or len(lines) > 2:
        return "longer"
    return "long" if letters > 100 else ""
