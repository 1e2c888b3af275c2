"""The sheet that changes the plan in the middle of a game."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from companion.rules import betting
from companion.rules.changes import why_fixed
from companion.rules.moves import Change, Move, parse_move
from companion.rules.night import Night
from companion.rules.table import Table
from companion.web import typed
from companion.web.bank.asking import ask
from companion.web.services import find_game

blueprint = Blueprint("settings", __name__)

_NUMBERS = ("rounds", "ante", "ante_rises_every", "dealer")


@blueprint.route("/bank/<code>/settings", methods=["GET", "POST"])
def sheet(code: str) -> ResponseReturnValue:
    game = find_game(code)
    edited = typed.edited(request.form)

    def choose(night: Night) -> Move | None:
        now = _settings(night.table)
        fields = typed.as_fields(now) | edited
        wanted = {
            "title": fields["title"],
            "horses": typed.horses(fields, night.table.terms.horses),
            **typed.wholes(fields, *_NUMBERS),
            **typed.chip_value(fields),
        }
        changed = {name: value for name, value in wanted.items() if value != now[name]}
        return parse_move({"type": "change", **changed}) if changed else None

    was = typed.as_fields(_settings(game.table))
    fixed = {field for field in Change.model_fields if why_fixed(game.table, field)}
    able = betting.able_to_play(game.table)
    return ask(game, "settings", choose, was, was=was, able=able, fixed=fixed)


def _settings(table: Table) -> dict[str, object]:
    terms = table.terms
    return terms.model_dump(
        include={"title", "rounds", "ante_rises_every", "chip_value", "currency"}
    ) | {"ante": table.ante, "dealer": betting.dealer(table) or "", "horses": list(terms.horses)}
