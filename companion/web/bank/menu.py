"""The menu, and its sheets for the whole table."""

from datetime import UTC, datetime

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from companion.rules import moves, offers
from companion.storage.types import Game
from companion.taps.actions import LetPhonesBet
from companion.web import qr, tapping
from companion.web.bank.sheets import Choice, choice, show, stop_the_hand_first
from companion.web.services import find_game, services
from companion.wording import pace
from companion.wording.words import isolated

blueprint = Blueprint("menu", __name__, url_prefix="/bank/<code>")


@blueprint.get("/menu")
def sheet(code: str) -> ResponseReturnValue:
    game = find_game(code)
    table = game.table
    people = [
        Choice(
            "Add a player", url_for("join.sheet", code=code), offers.objection_to_joining(table)
        ),
        Choice("Settings", url_for("settings.sheet", code=code)),
        Choice("Bets from phones", url_for(".phones", code=code)),
        Choice("Count up", url_for("count.sheet", code=code)),
    ]
    for player in table.players:
        if player.away == "gone":
            back = moves.ComeBack(player=player.id)
            people.append(choice(game, f"{isolated(player.name)} comes back", back))
    end = url_for(".end", code=code) if table.phase == "playing" else moves.End()
    endings = [choice(game, "Stop this hand", moves.Abandon()), Choice("End game", end)]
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
    tapped = tapping.submit(code, LetPhonesBet(allowed=request.form.get("open") == "yes"))
    return _phones(tapped.game)


def _phones(game: Game) -> ResponseReturnValue:
    return show(game, "phones", invitation=qr.invitation(f"/watch/{game.code}"), bases=qr.bases())


@blueprint.route("/end", methods=["GET", "POST"])
def end(code: str) -> ResponseReturnValue:
    return stop_the_hand_first(find_game(code), "end", lambda _: {"action": moves.End()})
