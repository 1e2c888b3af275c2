"""The sheets for one player: what a tap on their name offers, and the cards left at going out."""

from flask import Blueprint, abort, request, url_for
from flask.typing import ResponseReturnValue

from companion.rules import betting, moves, offers
from companion.rules.changes import why_fixed
from companion.rules.errors import Illegal, Refusal
from companion.rules.log import GameLog
from companion.rules.moves import Move, parse_move
from companion.rules.play import objection
from companion.rules.table import Player, Table
from companion.storage.types import Game
from companion.web import forms, tapping
from companion.web.bank.board import close_sheet
from companion.web.bank.sheets import Choice, ask, show, stating, stop_the_hand_first
from companion.web.services import find_game
from companion.wording import consequences, words

blueprint = Blueprint("players", __name__, url_prefix="/bank/<code>/players/<int:player>")

_BOTH = ["GET", "POST"]


@blueprint.get("")
def actions(code: str, player: int) -> ResponseReturnValue:
    game, who = _find(code, player)
    table = game.table

    def opens(label: str, endpoint: str, reason: str | None = None) -> Choice:
        return Choice(label, url_for(endpoint, code=code, player=player), reason)

    dummy = [
        stating(table, f"Buy the dummy: {pay.chips:,} to {words.who(table, pay.to)}", pay)
        for pay in offers.buying_the_dummy(game.log, player)
    ]
    choices = [
        opens("Pay", ".pay", offers.objection_to_paying(table, player)),
        opens("Top up", ".top_up", objection(table, offers.usual_top_up(table, player))),
        opens("Rename", ".rename"),
        opens("Change seat", ".seat", why_fixed(table, "seats")),
        opens("Leave", ".leave", offers.objection_to_leaving(table, player)),
    ]
    if who in offers.could_deal(table) and player != betting.dealer(table):
        choices.append(Choice("Deal next", moves.Change(dealer=player)))
    return show(
        game,
        "player",
        player=who,
        chips=betting.shown(table)[player],
        choices=choices,
        dummy=dummy,
        on_a_phone=player in game.meta.seating.held(game.log),
    )


@blueprint.post("/free")
def free_the_seat(code: str, player: int) -> ResponseReturnValue:
    game, _ = _find(code, player)
    return close_sheet(tapping.take(game, lambda _: None, lambda g: g.meta.seating.freed(player)))


@blueprint.route("/pay", methods=_BOTH)
def pay(code: str, player: int) -> ResponseReturnValue:
    game, who = _find(code, player)
    move = {"type": "pay", "player": player, **forms.wholes(request.form, "to", "chips")}
    chips = betting.shown(game.table)[player]
    suggested = {"chips": "1", "to": "centre"}
    return ask(game, "pay", lambda _: parse_move(move), suggested, player=who, chips=chips)


@blueprint.route("/top-up", methods=_BOTH)
def top_up(code: str, player: int) -> ResponseReturnValue:
    game, who = _find(code, player)
    move = {"type": "top_up", "player": player, **forms.wholes(request.form, "chips")}
    suggested = {"chips": str(offers.usual_top_up(game.table, player).chips)}
    return ask(game, "top_up", lambda _: parse_move(move), suggested, player=who)


@blueprint.route("/rename", methods=_BOTH)
def rename(code: str, player: int) -> ResponseReturnValue:
    game, who = _find(code, player)
    move = {"type": "rename", "player": player, "name": request.form.get("name", "")}
    return ask(game, "rename", forms.naming(move), {"name": who.name}, player=who)


@blueprint.route("/seat", methods=_BOTH)
def seat(code: str, player: int) -> ResponseReturnValue:
    game, who = _find(code, player)

    def choose(log: GameLog) -> Move:
        after = forms.whole(request.form.get("after"))
        if isinstance(after, str):
            raise Refusal(f"Choose who {who.name} sits after.", "after")
        return offers.sit_after(log.table, player, after)

    notes = {
        other.id: consequences.of_a_play(game.table, offers.sit_after(game.table, player, other.id))
        for other in game.table.seated
        if other != who
    }
    return ask(game, "seat", choose, {}, player=who, notes=notes)


@blueprint.route("/went-out", methods=_BOTH)
def went_out(code: str, player: int) -> ResponseReturnValue:
    game, who = _find(code, player)
    counts = forms.cards_left(request.form, [each.id for each in game.table.players])
    move = {"type": "went_out", "player": player, "cards_left": counts}
    most = offers.largest_hand(game.table)
    return ask(game, "went_out", lambda _: parse_move(move), {}, player=who, most=most)


@blueprint.route("/leave", methods=_BOTH)
def leave(code: str, player: int) -> ResponseReturnValue:
    game, who = _find(code, player)
    move = moves.Leave(player=player)

    def context(table: Table) -> dict[str, object]:
        debt, note = consequences.debt(table, who), consequences.of_a_play(table, move)
        return {"player": who, "action": move, "debt": debt, "note": note}

    return stop_the_hand_first(game, "leave", context)


def _find(code: str, player: int) -> tuple[Game, Player]:
    game = find_game(code)
    try:
        return game, game.table.player(player)
    except Illegal:
        abort(404)
