"""The sheet that adds a latecomer to a game, or brings back a player who had left."""

from flask import request
from flask.typing import ResponseReturnValue

from companion.rules import moves, offers
from companion.rules.fields import tidy
from companion.taps.actions import from_form
from companion.web.bank.blueprint import blueprint
from companion.web.bank.names import name_taken
from companion.web.bank.sheets import ask, choice
from companion.web.common import forms
from companion.web.common.services import evening_of, find_game
from companion.web.leagues import lineup
from companion.wording.sentence import named, say


@blueprint.route("/join", methods=["GET", "POST"])
def join_sheet(code: str) -> ResponseReturnValue:
    game = find_game(code)
    table, form = game.table, request.form
    action = from_form(
        {"type": "join", "name": form.get("name", ""), **forms.wholes(form, "after")}
    )
    action = name_taken(evening_of(game), game, tidy(form.get("name", ""))) or action
    last_seat = (table.seated or table.players)[-1]
    returning = [
        choice(game, say("{} comes back", named(player.name)), moves.ComeBack(player=player.id))
        for player in table.players
        if player.away == "gone"
    ]
    return ask(
        game,
        "join",
        action,
        {"after": str(last_seat.id)},
        returning=returning,
        members=lineup.absent_members(game),
        objection=offers.objection_to_joining(table),
    )
