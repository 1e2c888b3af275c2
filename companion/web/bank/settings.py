"""The sheet that changes the plan in the middle of a game."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from companion.reports import consequences
from companion.rules import betting, offers
from companion.rules.changes import why_fixed
from companion.rules.moves import Change, Move, parse_move
from companion.rules.night import Night
from companion.rules.table import Table
from companion.web import typed
from companion.web.bank.asking import ask
from companion.web.services import find_game

blueprint = Blueprint("settings", __name__)


@blueprint.route("/bank/<code>/settings", methods=["GET", "POST"])
def sheet(code: str) -> ResponseReturnValue:
    game = find_game(code)
    table, edited = game.table, typed.edited(request.form)

    def wish(night: Night) -> Move | None:
        now = _settings(night.table)
        fields = typed.as_fields(now) | edited
        wanted = {
            **typed.terms(fields, Change),
            **typed.chip_value(fields),
            "horses": typed.horses(fields, night.table.terms.horses),
        }
        changed = {name: wanted[name] for name, value in now.items() if wanted[name] != value}
        return parse_move({"type": "change", **changed}) if changed else None

    was = typed.as_fields(_settings(table))
    return ask(
        game,
        "settings",
        wish,
        was,
        was=was,
        fixed={field for field in Change.model_fields if why_fixed(table, field)},
        dealers=offers.could_deal(table),
        leavers=consequences.of_a_new_chip_value(table),
    )


def _settings(table: Table) -> dict[str, object]:
    terms = table.terms.model_dump(mode="json", include=set(Change.model_fields))
    return terms | {"ante": table.ante, "dealer": betting.dealer(table) or ""}
