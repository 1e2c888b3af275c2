"""The “Count up” sheet, on which the banker enters the chips that are really on the table."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from companion.rules import counting
from companion.rules.chips import CENTRE, Account
from companion.rules.table import Table
from companion.taps.actions import Action, from_form
from companion.web import forms
from companion.web.bank.sheets import ask
from companion.web.services import find_game

blueprint = Blueprint("count", __name__, url_prefix="/bank/<code>/count")


@blueprint.route("", methods=["GET", "POST"])
def sheet(code: str) -> ResponseReturnValue:
    game = find_game(code)
    table = game.table
    held = {_box(place): str(chips) for place, chips in counting.to_count(table).items()}
    total = _total(table, request.form if request.method == "POST" else held)
    return ask(game, "count", _typed_count(table), held | {"rounds": "0"}, total=total)


@blueprint.post("/total")
def total(code: str) -> ResponseReturnValue:
    return _total(find_game(code).table, request.form)


def _box(place: Account) -> str:
    """Return the name of a place's box. It matches the move's field, so a refusal shows there."""
    if place == CENTRE:
        return CENTRE
    return f"chips.{place}" if isinstance(place, int) else f"horses.{place}"


def _typed_count(table: Table) -> Action:
    def typed(place: Account) -> int | str:
        return forms.whole(request.form.get(_box(place)))

    return from_form(
        {
            "type": "count",
            "chips": {str(player.id): typed(player.id) for player in table.present},
            "horses": {horse: typed(horse) for horse in table.terms.horses},
            "centre": typed(CENTRE),
            **forms.wholes(request.form, "rounds"),
        }
    )


def _total(table: Table, form: forms.Form) -> str:
    boxes = (forms.whole(form.get(_box(place))) for place in counting.to_count(table))
    total = sum(chips for chips in boxes if isinstance(chips, int))
    return counting.why_out(table, total) or f"✓ That makes {total:,}, which is right."
