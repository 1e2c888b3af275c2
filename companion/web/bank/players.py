"""The sheets for one player: those behind a tap on their name, and the one for going out."""

from flask import abort, request, url_for
from flask.typing import ResponseReturnValue

from companion.game.game import Game
from companion.rules import betting, moves, offers, people
from companion.rules.changes import why_cannot_change
from companion.rules.errors import Illegal
from companion.rules.play import objection
from companion.rules.table import Player
from companion.taps.actions import Action, FreeSeat, InvalidForm, from_form
from companion.web.bank.blueprint import blueprint
from companion.web.bank.board import close_sheet
from companion.web.bank.sheets import Choice, ask, choice, show, stop_the_hand_first
from companion.web.common import forms
from companion.web.common.services import find_game, services
from companion.web.table import tapping
from companion.web.table.tonight import leavers_debts
from companion.wording import words
from companion.wording.sentence import say

_GET_OR_POST = ["GET", "POST"]


@blueprint.get("/players/<int:player>")
def player_sheet(code: str, player: int) -> ResponseReturnValue:
    game, who = _find(code, player)
    table = game.table

    def opens(label: str, endpoint: str, reason: str | None = None) -> Choice:
        return Choice(label, url_for(endpoint, code=code, player=player), reason)

    choices = [
        opens("Pay", ".pay", offers.objection_to_paying(table, player)),
        opens("Lend chips", ".top_up", objection(table, offers.usual_top_up(table, player))),
    ]
    if offers.usual_hand_back(game.log, player):
        reason = objection(table, moves.HandBack(player=player, chips=1))
        choices.append(opens("Hand back a loan", ".hand_back", reason))
    choices += [
        opens("Rename", ".rename"),
        opens("Change seat", ".seat", why_cannot_change(table, "seats")),
        opens("Leave", ".leave", offers.objection_to_leaving(table, player)),
    ]
    if who in offers.could_deal(table) and player != betting.dealer(table):
        choices.append(choice(game, "Deal next", moves.Change(dealer=player)))
    dummy = [
        choice(game, say("Buy the dummy: {:,} to {}", pay.chips, words.who(table, pay.to)), pay)
        for pay in offers.buying_the_dummy(table, player)
    ]
    return show(
        game,
        "player",
        player=who,
        chips=betting.shown(table)[player],
        choices=choices,
        dummy=dummy,
        on_a_phone=player in game.seating.held(game.log),
    )


@blueprint.post("/players/<int:player>/free")
def free_the_seat(code: str, player: int) -> ResponseReturnValue:
    game, _ = _find(code, player)
    return close_sheet(tapping.submit(game.code, FreeSeat(player=player)))


@blueprint.route("/players/<int:player>/pay", methods=_GET_OR_POST)
def pay(code: str, player: int) -> ResponseReturnValue:
    game, who = _find(code, player)
    suggested = {"chips": request.args.get("chips", "1"), "to": request.args.get("to", "centre")}
    action = _typed_move("pay", player, suggested)
    if request.method == "POST" and not request.form.get("to"):
        action = InvalidForm(problems={"to": "Choose where the chips go."})
    chips = betting.shown(game.table)[player]
    return ask(game, "pay", action, suggested, player=who, chips=chips)


@blueprint.route("/players/<int:player>/top-up", methods=_GET_OR_POST)
def top_up(code: str, player: int) -> ResponseReturnValue:
    game, who = _find(code, player)
    usual = offers.usual_top_up(game.table, player)
    suggested = {"chips": request.args.get("chips", str(usual.chips))}
    return ask(game, "top_up", _typed_move("top_up", player, suggested), suggested, player=who)


@blueprint.route("/players/<int:player>/hand-back", methods=_GET_OR_POST)
def hand_back(code: str, player: int) -> ResponseReturnValue:
    game, who = _find(code, player)
    usual = offers.usual_hand_back(game.log, player)
    suggested = {"chips": str(usual.chips) if usual else ""}
    action = _typed_move("hand_back", player, suggested)
    extra = people.topped_up_by(game.table, who)
    held = betting.shown(game.table)[player]
    return ask(game, "hand_back", action, suggested, player=who, extra=extra, held=held)


@blueprint.route("/players/<int:player>/rename", methods=_GET_OR_POST)
def rename(code: str, player: int) -> ResponseReturnValue:
    game, who = _find(code, player)
    action = from_form({"type": "rename", "player": player, "name": request.form.get("name", "")})
    in_a_league = services().leagues.of(game) is not None
    return ask(game, "rename", action, {"name": who.name}, player=who, in_a_league=in_a_league)


@blueprint.route("/players/<int:player>/seat", methods=_GET_OR_POST)
def seat(code: str, player: int) -> ResponseReturnValue:
    game, who = _find(code, player)
    action = _typed_move("sit_after", player, {"after": ""})
    if not request.form.get("after"):
        action = InvalidForm(problems={"after": f"Choose who {who.name} sits after."})
    return ask(game, "seat", action, {}, player=who)


@blueprint.route("/players/<int:player>/went-out", methods=_GET_OR_POST)
def went_out(code: str, player: int) -> ResponseReturnValue:
    game, who = _find(code, player)
    counts = forms.cards_left(request.form, [each.id for each in game.table.players])
    action = from_form({"type": "went_out", "player": player, "cards_left": counts})
    return ask(game, "went_out", action, {}, player=who, most=offers.largest_hand(game.table))


@blueprint.route("/players/<int:player>/leave", methods=_GET_OR_POST)
def leave(code: str, player: int) -> ResponseReturnValue:
    game, who = _find(code, player)

    def context(game: Game) -> dict[str, object]:
        leaving = choice(game, "Leave the game", moves.Leave(player=player))
        return {"player": who, "leaving": leaving, "debts": leavers_debts(game, who)}

    return stop_the_hand_first(game, "leave", context)


def _typed_move(kind: str, player: int, suggested: forms.Form) -> Action:
    """Return a player's action from the sheet's fields: as posted, or else as first suggested."""
    form = request.form if request.method == "POST" else suggested
    return from_form({"type": kind, "player": player, **forms.wholes(form, *suggested)})


def _find(code: str, player: int) -> tuple[Game, Player]:
    game = find_game(code)
    try:
        return game, game.table.player(player)
    except Illegal:
        abort(404)
