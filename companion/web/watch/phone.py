"""A player's phone: the page that follows a game, and the bets that come from it."""

from functools import partial
from typing import NamedTuple

from flask import redirect, url_for
from flask.typing import ResponseReturnValue

from companion.evening.evening import Evening
from companion.evening.payments import balances_at_the_door
from companion.game.game import Game
from companion.game.seating import SeatStatus, objection_to_betting
from companion.results.finale import Finale, name_of_finale
from companion.rules import staking
from companion.rules.errors import Illegal
from companion.rules.standings import anyone_topped_up
from companion.taps.tap import Phone
from companion.web.access import phones
from companion.web.access.guard import open_to_all
from companion.web.common.replies import wants_fragment
from companion.web.common.services import find_game
from companion.web.live import streams
from companion.web.table import tapping
from companion.web.table.overview import overview_of, phase_of
from companion.web.watch.blueprint import blueprint
from companion.web.watch.dock import dock_of
from companion.web.watch.me import (
    address_of,
    evening_once_stopped,
    picked,
    players_stream,
    shared_context,
)
from companion.wording import commentary
from companion.wording.news import last_deal, latest_news
from companion.wording.payments import at_the_door, own_parts
from companion.wording.results import headline

_EARLIER_EVENTS = 2


class _Viewer(NamedTuple):
    """The facts that make one phone's view differ from another's. Players are given by id."""

    me: int | None
    seat_status: SeatStatus
    seat: int | None
    """The player whose seat the phone holds."""
    lost_seat: int | None
    """The player whose seat this phone lost, because the banker freed it or the player left."""


@blueprint.get("")
@open_to_all
def phone_page(code: str) -> ResponseReturnValue:
    game = find_game(code)
    phones.identify()
    return _page(game, picked(game))


@blueprint.post("")
@open_to_all
def bet(code: str) -> ResponseReturnValue:
    """Take a phone's bet for its player. `taps/judge.py` checks that the phone may make it."""
    phones.count_a_tap()
    game, phone, action = find_game(code), phones.this_phone(), tapping.action_from_request()
    if not (phone and (me := picked(game))):
        raise Illegal("Tap your name first, so that the bank knows whose bet this is.")
    tapped = tapping.submit(game.code, action, Phone(phone, me))
    game, message = tapped.game, tapped.message
    if wants_fragment():
        return tapping.reply(tapped, _live_view(game, me, phone))
    if message:
        return _page(game, me, message), tapped.status
    return redirect(url_for(".phone_page", code=game.code, **address_of(game, me)), 303)


@blueprint.get("/stream")
@open_to_all
def phone_stream(code: str) -> ResponseReturnValue:
    return players_stream(code, partial(_live_view, phone=phones.this_phone()))


@blueprint.get("/events")
@open_to_all
def events(code: str) -> ResponseReturnValue:
    return streams.versions(find_game(code).code)


def _page(game: Game, me: int | None, message: str | None = None) -> str:
    live_view = _live_view(game, me, phones.this_phone())
    return live_view.page("watch/phone.html", message=message)


def _live_view(game: Game, me: int | None, phone: str) -> streams.LiveView:
    seating = game.seating
    viewer = _Viewer(
        me=me,
        seat_status=seating.seat_status(game.log, phone, me) if me else "closed",
        seat=seating.seat_of(game.log, phone),
        lost_seat=seating.lost_seat(game.log, phone),
    )
    return streams.LiveView(
        game.revision, "watch/_phone.html", lambda: _context(game, viewer), viewer
    )


def _context(game: Game, viewer: _Viewer) -> dict[str, object]:
    me, seat_status, seat, lost_seat = viewer
    table, overview, decided = game.table, overview_of(game), game.decided
    finished = table.phase == "finished"
    if me or finished:
        rows = list(overview.players.values())
    else:
        # Somebody is looking for their own name, so the list must keep still.
        rows = [overview.players[player.id] for player in table.players]
    evening = evening_once_stopped(game, me)
    context = (
        shared_context(game, me, evening)
        | _money(game, me, evening)
        | {
            "here": url_for("watch.phone_page", code=game.code),
            "showing": tapping.Showing.from_log(game.log),
            "phase": phase_of(table, decided),
            "rows": rows,
            "topped_up": anyone_topped_up(table),
            "spreads": staking.of(table).spreads,
            "news": latest_news(game, me),
            "earlier": commentary.earlier(game.log, me, _EARLIER_EVENTS),
            "headline": headline(table, decided) if decided else None,
            "last_deal": last_deal(table) if finished and not decided else None,
            "lost_seat": table.player(lost_seat) if lost_seat and not finished else None,
            "mine": None,
            "bet_lost": "",
            "dock": None,
        }
    )
    if me is None:
        return context
    player = table.player(me)
    objection = objection_to_betting(seat_status, player.name)
    is_playing = game.in_play and not player.away
    return context | {
        "mine": overview.players[me],
        "placed": sum(1 for row in rows if row.place),
        "won": sum(transfer.chips for transfer in overview.moved if transfer.to == me),
        "bet_lost": commentary.own_bet_lost(game.log, me),
        "dock": dock_of(table, player) if is_playing and not objection else None,
        "own_seat": table.player(seat) if seat and game.seating.open else None,
        "cannot_bet": objection if is_playing else None,
    }


def _money(game: Game, me: int | None, evening: Evening | None) -> dict[str, object]:
    """Return the template variables about money, once a player has left or the game is over."""
    context: dict[str, object] = {"finale": None, "own_parts": [], "picture": None, "balances": []}
    if evening and game.is_over:
        parts = own_parts(evening, game.code, me)
        picture = Finale.of(evening).picture() if parts and evening.counted else None
        context |= {"finale": name_of_finale(evening), "own_parts": parts, "picture": picture}
    elif evening and me and game.table.player(me).away:
        due = balances_at_the_door(evening, game, me)
        context["balances"] = at_the_door(game.table.player(me).name, due)
    return context
