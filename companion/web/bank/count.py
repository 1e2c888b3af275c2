"""The sheet that takes the table's word for where the chips are."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from companion.rules import counting, moves
from companion.rules.chips import CENTRE, Account
from companion.rules.log import GameLog
from companion.rules.table import Table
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
    return ask(game, "count", _typed_count, held | {"rounds": "0"}, total=total)


@blueprint.post("/total")
def total(code: str) -> ResponseReturnValue:
    return _total(find_game(code).table, request.form)


def _box(place: Account) -> str:
    """Named as the move's own field is, so that a refusal appears beside it."""
    return (
        CENTRE if place == CENTRE else f"{'chips' if isinstance(place, int) else 'horses'}.{place}"
    )


def _typed_count(log: GameLog) -> moves.Move:
    def box(place: Account) -> int | str:
        return forms.whole(request.form.get(_box(place)))

    table = log.table
    return moves.parse_move(
        {
            "type": "count",
            "chips": {str(player.id): box(player.id) for player in table.present},
            "horses": {horse: box(horse) for horse in table.terms.horses},
            "centre": box(CENTRE),
            **forms.wholes(request.form, "rounds"),
        }
    )


def _total(table: Table, form: forms.Form) -> str:
    boxes = (forms.whole(form.get(_box(place))) for place in counting.to_count(table))
    total = sum(chips for chips in boxes if isinstance(chips, int))
    return counting.why_out(table, total) or f"✓ That makes {total:,}, which is right."
