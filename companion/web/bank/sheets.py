"""Whatever takes more than one tap: the menu, and a player's actions."""

from flask import Blueprint, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

from companion.rules import betting, moves, offers, settle
from companion.rules.errors import Illegal, Refusal
from companion.rules.moves import Move, parse_move
from companion.rules.night import Night
from companion.rules.table import Player
from companion.storage.shapes import Game
from companion.web import qr, typed
from companion.web.bank.asking import ask, show
from companion.web.bank.board import attempt, back_to_board
from companion.web.services import find_game

blueprint = Blueprint("sheets", __name__, url_prefix="/bank/<code>")

_BOTH = ["GET", "POST"]


@blueprint.get("/menu")
def menu(code: str) -> ResponseReturnValue:
    game = find_game(code)
    return show(game, "menu", cannot_join=offers.objection_to_joining(game.table))


@blueprint.route("/phones", methods=_BOTH)
def phones(code: str) -> ResponseReturnValue:
    game = find_game(code)
    if request.method == "POST":
        qr.choose_base(request.form.get("base", ""))
        return redirect(url_for(".phones", code=game.code), 303)
    return show(game, "phones", invitation=qr.invitation(f"/watch/{game.code}"), bases=qr.bases())


@blueprint.get("/players/<int:player>")
def actions(code: str, player: int) -> ResponseReturnValue:
    game, who = _find(code, player)
    return show(
        game,
        "player",
        player=who,
        chips=betting.shown(game.table)[player],
        is_dealer=betting.dealer(game.table) == player,
        top_up=offers.usual_top_up(game.table, player),
    )


@blueprint.route("/players/<int:player>/pay", methods=_BOTH)
def pay(code: str, player: int) -> ResponseReturnValue:
    game, who = _find(code, player)
    move = {"type": "pay", "player": player, **typed.wholes(request.form, "to", "chips")}
    chips = betting.shown(game.table)[player]
    suggested = {"chips": "1", "to": "centre", **request.args.to_dict()}
    return ask(game, "pay", lambda _: parse_move(move), suggested, player=who, chips=chips)


@blueprint.route("/players/<int:player>/top-up", methods=_BOTH)
def top_up(code: str, player: int) -> ResponseReturnValue:
    game, who = _find(code, player)
    move = {"type": "top_up", "player": player, **typed.wholes(request.form, "chips")}
    suggested = {"chips": str(offers.usual_top_up(game.table, player).chips)}
    return ask(game, "top_up", lambda _: parse_move(move), suggested, player=who)


@blueprint.route("/players/<int:player>/rename", methods=_BOTH)
def rename(code: str, player: int) -> ResponseReturnValue:
    game, who = _find(code, player)
    move = {"type": "rename", "player": player, "name": request.form.get("name", "")}
    return ask(game, "rename", lambda _: parse_move(move), {"name": who.name}, player=who)


@blueprint.route("/players/<int:player>/seat", methods=_BOTH)
def seat(code: str, player: int) -> ResponseReturnValue:
    game, who = _find(code, player)

    def choose(night: Night) -> Move:
        after = typed.whole(request.form.get("after"))
        if isinstance(after, str):
            raise Refusal(f"Choose who {who.name} sits after.", "after")
        return offers.sit_after(night.table, player, after)

    return ask(game, "seat", choose, {}, player=who)


@blueprint.route("/players/<int:player>/went-out", methods=_BOTH)
def went_out(code: str, player: int) -> ResponseReturnValue:
    game, who = _find(code, player)
    counts = typed.cards_left(request.form, [each.id for each in game.table.players])
    move = {"type": "went_out", "player": player, "cards_left": counts}
    most = offers.largest_hand(game.table)
    return ask(game, "went_out", lambda _: parse_move(move), {}, player=who, most=most)


@blueprint.route("/players/<int:player>/leave", methods=_BOTH)
def leave(code: str, player: int) -> ResponseReturnValue:
    game, who = _find(code, player)
    if request.method == "POST":
        return _stop_the_hand_first(game)
    return show(game, "leave", player=who, owed=settle.owed_at_the_door(game.table, who))


@blueprint.route("/end", methods=_BOTH)
def end(code: str) -> ResponseReturnValue:
    game = find_game(code)
    return _stop_the_hand_first(game) if request.method == "POST" else show(game, "end")


@blueprint.route("/join", methods=_BOTH)
def join(code: str) -> ResponseReturnValue:
    game = find_game(code)
    form = request.form
    move = {"type": "join", "name": form.get("name", ""), **typed.wholes(form, "after")}
    suggested = {"after": str((game.table.seated or game.table.players)[-1].id)}
    return ask(game, "join", lambda _: parse_move(move), suggested)


def _stop_the_hand_first(game: Game) -> ResponseReturnValue:
    """Stop the hand, then show the same sheet again, unless that was the last round."""
    game, refusal = attempt(game, lambda _: moves.Abandon())
    if refusal or game.table.phase == "finished":
        return back_to_board(game, refusal)
    return redirect(request.script_root + request.path, 303)


def _find(code: str, player: int) -> tuple[Game, Player]:
    game = find_game(code)
    try:
        return game, game.table.player(player)
    except Illegal:
        abort(404)
