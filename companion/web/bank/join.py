"""The sheet that adds a latecomer to a game."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from companion.taps.actions import from_form
from companion.web import forms
from companion.web.bank.sheets import ask
from companion.web.services import find_game

blueprint = Blueprint("join", __name__)


@blueprint.route("/bank/<code>/join", methods=["GET", "POST"])
def sheet(code: str) -> ResponseReturnValue:
    game = find_game(code)
    table, form = game.table, request.form
    action = from_form(
        {"type": "join", "name": form.get("name", ""), **forms.wholes(form, "after")}
    )
    last_seat = (table.seated or table.players)[-1]
    return ask(game, "join", action, {"after": str(last_seat.id)})
