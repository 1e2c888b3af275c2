"""The sheets for one player: those behind a tap on their name, and the one for going out."""

from flask import Blueprint, abort, request, url_for
from flask.typing import ResponseReturnValue

from companion.rules import betting, moves, offers
from companion.rules.changes import why_fixed
from companion.rules.errors import Illegal, Refusal
from companion.rules.play import objection
from companion.rules.table import Player, Table
from companion.storage.types import Game
from companion.taps.actions import FreeSeat, InvalidForm, from_form
from companion.web import forms, tapping
from companion.web.bank.board import close_sheet
from companion.web.bank.sheets import Choice, ask, move_choice, show, stop_the_hand_first
from companion.web.leagues import lineup
from companion.web.services import find_game
from companion.wording import consequences, words

blueprint = Blueprint("players", __name__, url_prefix="/bank/<code>/players/<int:player>")

_GET_OR_POST = ["GET", "POST"]


@blueprint.get("")
def actions(code: str, player: int) -> ResponseReturnValue:
    game, who = _find(code, player)
    table = game.table

    def opens(label: str, endpoint: str, reason: str | None = None) -> Choice:
        return Choice(label, url_for(endpoint, code=code, player=player), reason)

    dummy = [
        move_choice(table, f"Buy the dummy: {pay.chips:,} to {words.who(table, pay.to)}", pay)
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
    return close_sheet(tapping.submit(game.code, FreeSeat(player=player)))


@blueprint.route("/pay", methods=_GET_OR_POST)
def pay(code: str, player: int) -> ResponseReturnValue:
    game, who = _find(code, player)
    move = {"type": "pay", "player": player, **forms.wholes(request.form, "to", "chips")}
    chips = betting.shown(game.table)[player]
    suggested = {"chips": "1", "to": "centre"}
    return ask(game, "pay", from_form(move), suggested, player=who, chips=chips)


@blueprint.route("/top-up", methods=_GET_OR_POST)
def top_up(code: str, player: int) -> ResponseReturnValue:
    game, who = _find(code, player)
    move = {"type": "top_up", "player": player, **forms.wholes(request.form, "chips")}
    suggested = {"chips": str(offers.usual_top_up(game.table, player).chips)}
    return ask(game, "top_up", from_form(move), suggested, player=who)


@blueprint.route("/rename", methods=_GET_OR_POST)
def rename(code: str, player: int) -> ResponseReturnValue:
    game, who = _find(code, player)
    move = {"type": "rename", "player": player, "name": request.form.get("name", "")}
    action = from_form(move)
    try:
        lineup.rename_member_if_asked(game, player, request.form)
    except Refusal as refusal:
        action = InvalidForm(problems=refusal.problems)
    return ask(game, "rename", action, {"name": who.name}, player=who)


@blueprint.route("/seat", methods=_GET_OR_POST)
def seat(code: str, player: int) -> ResponseReturnValue:
    game, who = _find(code, player)
    after = forms.whole(request.form.get("after"))
    action = from_form({"type": "sit_after", "player": player, "after": after})
    if isinstance(after, str):
        action = InvalidForm(problems={"after": f"Choose who {who.name} sits after."})
    notes = {
        other.id: consequences.of_a_play(game.table, offers.sit_after(game.table, player, other.id))
        for other in game.table.seated
        if other != who
    }
    return ask(game, "seat", action, {}, player=who, notes=notes)


@blueprint.route("/went-out", methods=_GET_OR_POST)
def went_out(code: str, player: int) -> ResponseReturnValue:
    game, who = _find(code, player)
    counts = forms.cards_left(request.form, [each.id for each in game.table.players])
    move = {"type": "went_out", "player": player, "cards_left": counts}
    most = offers.largest_hand(game.table)
    return ask(game, "went_out", from_form(move), {}, player=who, most=most)


@blueprint.route("/leave", methods=_GET_OR_POST)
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
