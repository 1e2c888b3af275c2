"""The menu, and its sheets for the whole table."""

from datetime import UTC, datetime

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from companion.rules import moves, offers
from companion.rules.log import GameLog
from companion.storage.types import Game
from companion.web import forms, qr, tapping
from companion.web.bank.sheets import Choice, ask, show, stating, stop_the_hand_first
from companion.web.leagues.newcomer import Newcomer
from companion.web.services import find_game, services
from companion.wording import consequences, pace
from companion.wording.words import isolated

blueprint = Blueprint("menu", __name__, url_prefix="/bank/<code>")


@blueprint.get("/menu")
def sheet(code: str) -> ResponseReturnValue:
    game = find_game(code)
    table = game.table
    people = [
        Choice("Add a player", url_for(".join", code=code), offers.objection_to_joining(table)),
        Choice("Settings", url_for("settings.sheet", code=code)),
        Choice("Bets from phones", url_for(".phones", code=code)),
        Choice("Count up", url_for("count.sheet", code=code)),
    ]
    for player in table.players:
        if player.away == "gone":
            back = moves.ComeBack(player=player.id)
            people.append(stating(table, f"{isolated(player.name)} comes back", back))
    end = url_for(".end", code=code) if table.phase == "playing" else moves.End()
    endings = [stating(table, "Stop this hand", moves.Abandon()), Choice("End game", end)]
    if last := offers.last_round(table):
        deals = services().games.times(game.code, pace.recent_deals(game.log))
        note = pace.pace(table, deals, datetime.now(UTC))
        endings.append(Choice("Make this the last round", last, note=note))
    return show(game, "menu", people=people, endings=endings)


@blueprint.route("/phones", methods=["GET", "POST"])
def phones(code: str) -> ResponseReturnValue:
    game = find_game(code)
    if request.method == "POST":
        qr.choose_base(request.form.get("base", ""))
        return redirect(url_for(".phones", code=game.code), 303)
    return _phones(game)


@blueprint.post("/phones/bets")
def let_phones_bet(code: str) -> ResponseReturnValue:
    is_open = request.form.get("open") == "yes"
    tapped = tapping.take(
        find_game(code), lambda _: None, lambda game: game.meta.seating._replace(open=is_open)
    )
    return _phones(tapped.game)


def _phones(game: Game) -> ResponseReturnValue:
    return show(game, "phones", invitation=qr.invitation(f"/watch/{game.code}"), bases=qr.bases())


@blueprint.route("/end", methods=["GET", "POST"])
def end(code: str) -> ResponseReturnValue:
    return stop_the_hand_first(find_game(code), "end", lambda _: {"action": moves.End()})


@blueprint.route("/join", methods=["GET", "POST"])
def join(code: str) -> ResponseReturnValue:
    game = find_game(code)
    form = request.form
    move = {"type": "join", "name": form.get("name", ""), **forms.wholes(form, "after")}
    suggested = {"after": str((game.table.seated or game.table.players)[-1].id)}
    notes = {
        player.id: consequences.of_a_play(game.table, offers.a_newcomer_after(player.id))
        for player in game.table.seated
    }
    newcomer = Newcomer(game, form)

    def wish(log: GameLog) -> moves.Move:
        joining = forms.naming(move)(log)
        newcomer.check()
        return joining

    reply = ask(game, "join", wish, suggested, notes=notes, newcomer=newcomer)
    newcomer.tell_the_league()
    return reply
