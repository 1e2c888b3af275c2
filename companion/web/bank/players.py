"""The sheets about one player: those opened by tapping their name, and the going-out sheet."""

from typing import NamedTuple

from flask import abort, request, url_for
from flask.typing import ResponseReturnValue

from companion.evening.payments import balances_at_the_door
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
from companion.web.common.services import evening_of, find_game
from companion.web.table import tapping
from companion.wording import words
from companion.wording.payments import PaymentLine, at_the_door, payments_of

_GET_OR_POST = ["GET", "POST"]


class Door(NamedTuple):
    """What a departing player owes or is owed, and the payments so far, for their sheet."""

    balances: list[str]
    paid: list[PaymentLine]
    forms: list[str]
    """The address of the "Add a payment" form for each sum that the player has still to settle."""


@blueprint.get("/players/<int:player>")
def player_sheet(code: str, player: int) -> ResponseReturnValue:
    return _player_sheet(*find_player(code, player))


def _player_sheet(game: Game, who: Player, **context: object) -> ResponseReturnValue:
    code, table, player = game.code, game.table, who.id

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
    return show(
        game,
        "player",
        player=who,
        chips=betting.shown(table)[player],
        choices=choices,
        on_a_phone=player in game.seating.held(game.log),
        door=_at_the_door(game, who) if who.away else None,
        **context,
    )


@blueprint.post("/players/<int:player>/free")
def free_the_seat(code: str, player: int) -> ResponseReturnValue:
    game, _ = find_player(code, player)
    return close_sheet(tapping.submit(game.code, FreeSeat(player=player)))


@blueprint.route("/players/<int:player>/pay", methods=_GET_OR_POST)
def pay(code: str, player: int) -> ResponseReturnValue:
    game, who = find_player(code, player)
    suggested = {"chips": request.args.get("chips", "1"), "to": request.args.get("to", "centre")}
    action = _typed_move("pay", player, suggested)
    if request.method == "POST" and not request.form.get("to"):
        action = InvalidForm(problems={"to": "Choose where the chips go."})
    chips = betting.shown(game.table)[player]
    return ask(game, "pay", action, suggested, player=who, chips=chips)


@blueprint.route("/players/<int:player>/top-up", methods=_GET_OR_POST)
def top_up(code: str, player: int) -> ResponseReturnValue:
    game, who = find_player(code, player)
    usual = offers.usual_top_up(game.table, player)
    suggested = {"chips": request.args.get("chips", str(usual.chips))}
    return ask(game, "top_up", _typed_move("top_up", player, suggested), suggested, player=who)


@blueprint.route("/players/<int:player>/hand-back", methods=_GET_OR_POST)
def hand_back(code: str, player: int) -> ResponseReturnValue:
    game, who = find_player(code, player)
    usual = offers.usual_hand_back(game.log, player)
    suggested = {"chips": str(usual.chips) if usual else ""}
    action = _typed_move("hand_back", player, suggested)
    extra = people.topped_up_by(game.table, who)
    held = betting.shown(game.table)[player]
    return ask(game, "hand_back", action, suggested, player=who, extra=extra, held=held)


@blueprint.route("/players/<int:player>/seat", methods=_GET_OR_POST)
def seat(code: str, player: int) -> ResponseReturnValue:
    game, who = find_player(code, player)
    action = _typed_move("sit_after", player, {"after": ""})
    if not request.form.get("after"):
        action = InvalidForm(problems={"after": f"Choose who {who.name} sits after."})
    return ask(game, "seat", action, {}, player=who)


@blueprint.route("/players/<int:player>/went-out", methods=_GET_OR_POST)
def went_out(code: str, player: int) -> ResponseReturnValue:
    game, who = find_player(code, player)
    counts = forms.cards_left(request.form, [each.id for each in game.table.players])
    action = from_form({"type": "went_out", "player": player, "cards_left": counts})
    return ask(game, "went_out", action, {}, player=who, most=offers.largest_hand(game.table))


@blueprint.route("/players/<int:player>/leave", methods=_GET_OR_POST)
def leave(code: str, player: int) -> ResponseReturnValue:
    game, who = find_player(code, player)

    def context(game: Game) -> dict[str, object]:
        leaving = choice(game, "Leave the game", moves.Leave(player=player))
        return {"player": who, "leaving": leaving, "door": _at_the_door(game, who)}

    return stop_the_hand_first(game, "leave", context)


@blueprint.post("/players/<int:player>/left")
def record_leaving(code: str, player: int) -> ResponseReturnValue:
    """Record that a player leaves, and open their sheet if they have money to settle."""
    tapped = tapping.submit(find_player(code, player)[0].code, moves.Leave(player=player))
    game, who = find_player(code, player)
    if tapped.message or not (who.away and _at_the_door(game, who).forms):
        return close_sheet(tapped)
    return _player_sheet(game, who, showing=tapping.Showing.from_log(game.log))


def _at_the_door(game: Game, who: Player) -> Door:
    evening = evening_of(game)
    sitting, due = evening.sitting(game.code, who.id), balances_at_the_door(evening, game, who.id)
    if sitting is None:
        return Door([], [], [])
    addresses = [
        url_for(
            ".add_payment",
            code=game.code,
            door=who.id,
            payer=sitting.person if pence < 0 else None,
            payee=sitting.person if pence > 0 else None,
            amount=words.money(abs(pence), currency).replace(",", ""),
            currency=currency,
        )
        for currency, pence in due.items()
        if pence
    ]
    return Door(at_the_door(who.name, due), payments_of(evening, sitting.person), addresses)


def _typed_move(kind: str, player: int, suggested: forms.Form) -> Action:
    """Return the action on a player's sheet: from the form on a POST, or else from `suggested`."""
    form = request.form if request.method == "POST" else suggested
    return from_form({"type": kind, "player": player, **forms.wholes(form, *suggested)})


def find_player(code: str, player: int) -> tuple[Game, Player]:
    """Return the game and the player that an address names, or answer 404."""
    game = find_game(code)
    try:
        return game, game.table.player(player)
    except Illegal:
        abort(404)
