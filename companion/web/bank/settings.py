"""The sheet that changes the plan in the middle of a game."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from companion.rules import betting, offers
from companion.rules.changes import why_fixed
from companion.rules.log import GameLog
from companion.rules.moves import Change, Move, parse_move
from companion.rules.table import Table
from companion.web import forms
from companion.web.bank.sheets import ask
from companion.web.services import find_game
from companion.wording import consequences

blueprint = Blueprint("settings", __name__)


@blueprint.route("/bank/<code>/settings", methods=["GET", "POST"])
def sheet(code: str) -> ResponseReturnValue:
    game = find_game(code)
    table, edited = game.table, forms.edited(request.form)

    def wish(log: GameLog) -> Move | None:
        now = _settings(log.table)
        fields = forms.as_fields(now) | edited
        wanted = {
            **forms.terms(fields, Change),
            **forms.chip_value(fields),
            "horses": forms.horses(fields, log.table.terms.horses),
        }
        changed = {name: wanted[name] for name, value in now.items() if wanted[name] != value}
        return parse_move({"type": "change", **changed}) if changed else None

    was = forms.as_fields(_settings(table))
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
