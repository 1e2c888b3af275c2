"""The players' view, on a phone or a television, and the bets that come from it."""

from flask import Blueprint, redirect, url_for
from flask.typing import ResponseReturnValue

from companion.results import figures
from companion.rules import betting, settle
from companion.rules.errors import Illegal
from companion.rules.standings import unclaimed
from companion.storage.types import Game
from companion.taps.seating import SeatStatus, objection_to_betting
from companion.taps.tap import Phone
from companion.web import live, qr, tapping
from companion.web.access import phones
from companion.web.access.guard import open_to_all
from companion.web.cells import betting_cells
from companion.web.overview import overview_of
from companion.web.pages import wants_fragment
from companion.web.services import find_game, is_decided
from companion.web.watch.me import asked, following, picked
from companion.wording import commentary

blueprint = Blueprint("watch", __name__, url_prefix="/watch/<code>")

_RECENT_EVENTS = 3


@blueprint.get("")
@open_to_all
def view(code: str) -> ResponseReturnValue:
    game = find_game(code)
    phones.identify()
    return _page(game, picked(game))


@blueprint.post("")
@open_to_all
def bet(code: str) -> ResponseReturnValue:
    """The seat is the one that this phone picked, whatever the request says."""
    phones.count_a_tap()
    game, phone, action = find_game(code), phones.this_phone(), tapping.action_on_the_button()
    if not (phone and (me := picked(game))):
        raise Illegal("Tap your name first, so that the bank knows whose bet this is.")
    tapped = tapping.submit(game.code, action, Phone(phone, me))
    game, _, message = tapped
    if wants_fragment():
        return tapping.reply(tapped, _live_view(game, me, phone))
    if message:
        return _page(game, me, message), tapped.status
    return redirect(url_for(".view", code=game.code), 303)


@blueprint.get("/stream")
@open_to_all
def view_stream(code: str) -> ResponseReturnValue:
    pick, phone = asked(find_game(code)), phones.this_phone()
    return live.game_stream(code, lambda game: _live_view(game, pick.among(game), phone))


@blueprint.get("/events")
@open_to_all
def events(code: str) -> ResponseReturnValue:
    return live.versions(find_game(code).code)


def _page(game: Game, me: int | None, message: str | None = None) -> str:
    invitation = qr.invitation(f"/watch/{game.code}")
    live_view = _live_view(game, me, phones.this_phone())
    return live_view.page("watch/view.html", invitation=invitation, message=message)


def _live_view(game: Game, me: int | None, phone: str) -> live.LiveView:
    seat_status = game.meta.seating.seat_status(game.log, phone, me) if me else "closed"
    audience = (me, seat_status, game.meta.seating.seat_of(game.log, phone))
    return live.LiveView(
        game.revision, "watch/_view.html", lambda: _context(game, *audience), audience
    )


def _context(
    game: Game, me: int | None, seat_status: SeatStatus, seat: int | None
) -> dict[str, object]:
    table, overview, decided = game.table, overview_of(game), is_decided(game)
    context = following(game, me, decided) | {
        "showing": tapping.Showing.now(game.log),
        "news": commentary.recent(game.log, me, _RECENT_EVENTS),
        "verdict": figures.headline(table, decided) if table.phase == "finished" else None,
        "mine": None,
        "cells": None,
    }
    if me is None:
        return context
    objection = objection_to_betting(seat_status, table.player(me).name)
    can_bet = not objection and table.phase != "finished" and not table.player(me).away
    return context | {
        "mine": overview.players[me],
        "won": sum(each.chips for each in overview.moved if each.to == me),
        "to_place": betting.still_to_place(table, me),
        "owed": settle.owed(table).get(me),
        "cells": betting_cells(table, me) if can_bet else None,
        "unclaimed": unclaimed(table),
        "own_seat": table.player(seat) if seat else None,
        "cannot_bet": objection if seat_status != "closed" else None,
    }
