"""The players' view, on a phone or a television, and the bets that come from it."""

from flask import Blueprint, redirect, url_for
from flask.typing import ResponseReturnValue

from companion.results import figures
from companion.rules import betting, settle
from companion.rules.errors import Illegal
from companion.rules.standings import unclaimed
from companion.storage.types import Game
from companion.taps import actions
from companion.taps.seating import Standing, objection_to_betting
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
    game, phone, fact = find_game(code), phones.this_phone(), tapping.fact_on_the_button()
    if not (phone and (me := picked(game))):
        raise Illegal("Tap your name first, so that the bank knows whose bet this is.")
    tapped = tapping.take(
        game,
        lambda _: actions.from_a_phone(fact, me),
        lambda game: game.beside.seating.claimed(game.night, phone, me),
        seat=me,
    )
    game, _, message = tapped
    if wants_fragment():
        return tapping.reply(tapped, _picture(game, me, phone))
    if message:
        return _page(game, me, message), tapped.status
    return redirect(url_for(".view", code=game.code), 303)


@blueprint.get("/stream")
@open_to_all
def view_stream(code: str) -> ResponseReturnValue:
    pick, phone = asked(find_game(code)), phones.this_phone()
    return live.game_pictures(code, lambda game: _picture(game, pick.among(game), phone))


@blueprint.get("/events")
@open_to_all
def events(code: str) -> ResponseReturnValue:
    return live.versions(find_game(code).code)


def _page(game: Game, me: int | None, message: str | None = None) -> str:
    invitation = qr.invitation(f"/watch/{game.code}")
    picture = _picture(game, me, phones.this_phone())
    return picture.page("watch/view.html", invitation=invitation, message=message)


def _picture(game: Game, me: int | None, phone: str) -> live.Picture:
    standing = game.beside.seating.standing(game.night, phone, me) if me else "closed"
    audience = (me, standing, game.beside.seating.seat_of(game.night, phone))
    return live.Picture(game.stamp, "watch/_view.html", lambda: _context(game, *audience), audience)


def _context(game: Game, me: int | None, standing: Standing, seat: int | None) -> dict[str, object]:
    table, overview, decided = game.table, overview_of(game), is_decided(game)
    context = following(game, me, decided) | {
        "showing": tapping.Showing.now(game.night),
        "news": commentary.recent(game.night, me, _RECENT_EVENTS),
        "verdict": figures.headline(table, decided) if table.phase == "finished" else None,
        "mine": None,
        "cells": None,
    }
    if me is None:
        return context
    objection = objection_to_betting(standing, table.player(me).name)
    can_bet = not objection and table.phase != "finished" and not table.player(me).away
    return context | {
        "mine": overview.players[me],
        "won": sum(each.chips for each in overview.moved if each.to == me),
        "to_place": betting.still_to_place(table, me),
        "owed": settle.owed(table).get(me),
        "cells": betting_cells(table, me) if can_bet else None,
        "unclaimed": unclaimed(table),
        "own_seat": table.player(seat) if seat else None,
        "cannot_bet": objection if standing != "closed" else None,
    }
