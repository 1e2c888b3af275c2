"""The “Count up” sheet, on which the banker enters the chips that are really on the table."""

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from companion.rules import counting, moves, offers
from companion.rules.chips import CENTRE, Account
from companion.rules.errors import Illegal
from companion.rules.play import objection
from companion.rules.table import Table
from companion.taps.actions import Action, CountUp, InvalidForm, from_form
from companion.taps.game import Game
from companion.web import forms
from companion.web.bank.sheets import Choice, ask, choice
from companion.web.services import find_game
from companion.wording.words import who

blueprint = Blueprint("count", __name__, url_prefix="/bank/<code>/count")


@blueprint.route("", methods=["GET", "POST"])
def sheet(code: str) -> ResponseReturnValue:
    game = find_game(code)
    table = game.table
    suggested = {_box(place): str(chips) for place, chips in counting.to_count(table).items()}
    form = request.form if request.method == "POST" else suggested
    return ask(
        game,
        "count",
        _typed_count(table, form),
        suggested | {"rounds": "0"},
        total=_whether_it_adds_up(table, form),
        first_steps=_first_steps(game),
    )


@blueprint.post("/total")
def total(code: str) -> ResponseReturnValue:
    return _whether_it_adds_up(find_game(code).table, request.form)


def _box(place: Account) -> str:
    """Return the name of a place's box. It matches the move's field, so a refusal shows there."""
    if place == CENTRE:
        return CENTRE
    return f"chips.{place}" if isinstance(place, int) else f"horses.{place}"


def _typed(form: forms.Form, name: str) -> int | str:
    """Return the number in a box. An empty box is 0, and any other text is returned as typed."""
    return forms.whole(form.get(name)) or 0


def _typed_count(table: Table, form: forms.Form) -> Action:
    count = from_form(
        {
            "type": "count",
            "chips": {str(player.id): _typed(form, _box(player.id)) for player in table.present},
            "horses": {horse: _typed(form, _box(horse)) for horse in table.terms.horses},
            "centre": _typed(form, CENTRE),
            "rounds": _typed(form, "rounds"),
        }
    )
    if isinstance(count, InvalidForm):
        return count
    return from_form({"type": "count_up", "count": count, "dealer": _typed(form, "dealer") or None})


def _whether_it_adds_up(table: Table, form: forms.Form) -> str:
    """Return the sentence that says whether the boxes add up."""
    boxes = [_typed(form, _box(place)) for place in counting.to_count(table)]
    if any(isinstance(chips, str) for chips in boxes):
        return "Every box needs a whole number."
    action = _typed_count(table, form)
    if not isinstance(action, CountUp):
        return ""
    try:
        return f"✓ That makes {counting.check_total(table, action.count):,}, which is right."
    except Illegal as refusal:
        return str(refusal)


def _first_steps(game: Game) -> list[Choice]:
    """Return buttons for what may have to be entered before a count will add up."""
    table = game.table
    if table.phase == "playing":
        return [choice(game, "Stop this hand", moves.Abandon())]
    choices = [
        Choice(
            f"{who(table, player.id)} bought chips",
            url_for("players.top_up", code=game.code, player=player.id),
        )
        for player in table.present
        if not objection(table, offers.usual_top_up(table, player.id))
    ]
    if not offers.objection_to_joining(table):
        choices.append(Choice("Add a player", url_for("join.sheet", code=game.code)))
    return choices
