"""The “Fix the chip counts” sheet, for entering the chips that are really on the table."""

from typing import NamedTuple

from flask import render_template, request
from flask.typing import ResponseReturnValue

from companion.rules import counting, moves, people
from companion.rules.chips import CENTRE, Account
from companion.rules.errors import Refusal
from companion.rules.fields import parse
from companion.rules.table import Player, Table
from companion.taps.actions import Action, InvalidForm, from_form
from companion.web.bank.blueprint import blueprint
from companion.web.bank.sheets import ask
from companion.web.common import forms
from companion.web.common.services import find_game


class Check(NamedTuple):
    """What the sheet makes of its boxes as they stand."""

    sentence: str
    adds_up: bool
    to_ask: list[Player]
    """The players of whom it asks whether they played."""


@blueprint.route("/count", methods=["GET", "POST"])
def count_sheet(code: str) -> ResponseReturnValue:
    game = find_game(code)
    table = game.table
    suggested = _suggested(table)
    form = request.form if request.method == "POST" else suggested
    return ask(game, "count", _action(table, form), suggested, check=_check(table, form))


@blueprint.post("/count/total")
def count_total(code: str) -> ResponseReturnValue:
    table, form = find_game(code).table, request.form
    return render_template(
        "bank/sheets/_count_check.html",
        table=table,
        form=form,
        problems={},
        check=_check(table, form),
    )


def _box(place: Account) -> str:
    """Return the name of a place's box. It matches the move's field, so a refusal shows there."""
    if place == CENTRE:
        return CENTRE
    return f"chips.{place}" if isinstance(place, int) else f"horses.{place}"


def _suggested(table: Table) -> dict[str, str]:
    """Return the boxes as the app would fill them in."""
    boxes = {_box(place): chips for place, chips in counting.to_count(table).items()}
    boxes |= {f"bought.{player.id}": people.topped_up_by(table, player) for player in table.present}
    return forms.as_fields(boxes | {"rounds": 0})


def _typed(form: forms.Form, name: str) -> int | str:
    """Return the number in a box. An empty box is 0, and any other text is returned as typed."""
    return forms.whole(form.get(name)) or 0


def _bought(table: Table, form: forms.Form, player: Player) -> int | str:
    """Return all that a player has bought. Their box leaves out the starting chips."""
    borrowed = _typed(form, f"bought.{player.id}")
    return table.terms.starting_chips + borrowed if isinstance(borrowed, int) else borrowed


def _count(table: Table, form: forms.Form) -> moves.Count:
    """Return the count that the form describes, or raise `Malformed`."""
    players = table.present
    fields: dict[str, object] = {
        "chips": {str(player.id): _typed(form, _box(player.id)) for player in players},
        "horses": {horse: _typed(form, _box(horse)) for horse in table.terms.horses},
        "centre": _typed(form, CENTRE),
        "rounds": _typed(form, "rounds"),
        "absent": [player.id for player in players if form.get(f"played.{player.id}") == "no"],
    }
    if table.terms.format == "rounds":
        fields["bought"] = {str(player.id): _bought(table, form, player) for player in players}
    return parse(moves.Count.model_validate, fields)


def _action(table: Table, form: forms.Form) -> Action:
    try:
        count = _count(table, form)
    except Refusal as refusal:
        return InvalidForm(problems=refusal.problems)
    unanswered = {
        f"played.{player.id}": f"Say whether {player.name} played, as the app cannot know."
        for player in counting.may_be_absent(table, count)
        if form.get(f"played.{player.id}") not in ("yes", "no")
    }
    if unanswered:
        return InvalidForm(problems=unanswered)
    return from_form({"type": "count_up", "count": count, "dealer": _typed(form, "dealer") or None})


def _check(table: Table, form: forms.Form) -> Check:
    to_ask = []
    try:
        count = _count(table, form)
        to_ask = counting.may_be_absent(table, count)
        chips = counting.check_total(table, count)
    except Refusal as refusal:
        return Check(str(refusal), False, to_ask)
    return Check(f"✓ That makes {chips:,}, which is right.", True, to_ask)
