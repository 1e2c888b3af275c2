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
from companion.wording.sentence import named, say


class Reading(NamedTuple):
    """The form for fixing the chip counts, once it has been read and checked."""

    action: Action
    sentence: str
    """A sentence that says the chips add up, or gives the form's first error."""
    adds_up: bool
    has_rounds: bool
    """Whether the form says that any rounds were played without the app."""
    to_ask: list[Player]
    """The players who need a yes or no: did they play the rounds that the app missed?"""
    absent: dict[int, int]
    """The chips of each player who sat out the rounds played without the app, by id."""


@blueprint.route("/count", methods=["GET", "POST"])
def count_sheet(code: str) -> ResponseReturnValue:
    game = find_game(code)
    was = _suggested(game.table)
    # A box that was not edited follows the game, so the count cannot erase another screen's move.
    reading = _read(game.table, was | forms.edited(request.form))
    return ask(game, "count", reading.action, was, was=was, reading=reading)


@blueprint.post("/count/boxes")
def count_boxes(code: str) -> ResponseReturnValue:
    """Redraw the chip-count form's fields as the banker types, with any follow-up questions."""
    game, form = find_game(code), request.form
    context = {"game": game, "table": game.table, "form": form, "problems": {}, "redrawn": True}
    return render_template(
        "bank/sheets/_count_boxes.html", reading=_read(game.table, form), **context
    )


def _box(place: Account) -> str:
    """Return the name of the form field for the chips of a player, a horse or the centre.

    The `Count` move uses the same name for its field.
    """
    if place == CENTRE:
        return CENTRE
    return f"chips.{place}" if isinstance(place, int) else f"horses.{place}"


def _suggested(table: Table) -> dict[str, str]:
    """Return the form's fields, filled in with the chips that the app has now."""
    boxes = {_box(place): chips for place, chips in counting.to_count(table).items()}
    boxes |= {f"bought.{player.id}": people.topped_up_by(table, player) for player in table.present}
    return forms.as_fields(boxes | {"rounds": "" if _before_the_first_deal(table) else 0})


def _before_the_first_deal(table: Table) -> bool:
    return table.hand == (1, "betting")


def _read(table: Table, form: forms.Form) -> Reading:
    rounds, to_ask = _typed(form, "rounds"), counting.may_be_absent(table)
    has_rounds = isinstance(rounds, int) and rounds > 0
    absent = {
        player.id: _chips_if_absent(table, form, player)
        for player in to_ask
        if has_rounds and _played(form, player) == "no"
    }
    problems = _unanswered(table, form, absent) if has_rounds else {}
    if _before_the_first_deal(table) and not form.get("rounds", "").strip():
        problems["rounds"] = "Say how many rounds were finished without the app, even if it is 0."
    try:
        count = _count(table, form, absent)
        total = counting.check_total(table, count)
    except Refusal as refusal:
        problems, total = refusal.problems | problems, None
    if problems:
        action: Action = InvalidForm(problems=problems)
        sentence = next(iter(problems.values()))
    else:
        dealer = _typed(form, "dealer") if has_rounds else None
        action = from_form({"type": "count_up", "count": count, "dealer": dealer})
        sentence = f"✓ That makes {total:,}, which is right."
    return Reading(action, sentence, total is not None, has_rounds, to_ask, absent)


def _unanswered(table: Table, form: forms.Form, absent: dict[int, int]) -> dict[str, str]:
    """Return an error for each unanswered question (who played, who deals), by field name."""
    questions: dict[str, str] = {
        f"played.{player.id}": say("Say whether {} played.", named(player.name))
        for player in counting.may_be_absent(table)
        if _played(form, player) not in ("yes", "no")
    }
    played = [player.id for player in table.present if player.id not in absent]
    if _typed(form, "dealer") not in played:
        questions["dealer"] = "Say who deals next." if played else "Somebody must have played."
    return questions


def _played(form: forms.Form, player: Player) -> str | None:
    """Return whether the form says that this player played: "yes", "no", or None if unanswered."""
    return "yes" if "all_played" in form else form.get(f"played.{player.id}")


def _typed(form: forms.Form, name: str) -> int | str:
    """Return the number in a box. An empty box is 0, and any other text is returned as typed."""
    return forms.whole(form.get(name)) or 0


def _bought(table: Table, form: forms.Form, player: Player) -> int | str:
    """Return all the chips that a player has bought: their starting chips plus the form's loan."""
    borrowed = _typed(form, f"bought.{player.id}")
    return table.terms.starting_chips + borrowed if isinstance(borrowed, int) else borrowed


def _chips_if_absent(table: Table, form: forms.Form, player: Player) -> int:
    """Return the chips of a player who sat out the rounds played without the app.

    They have the chips that they had before, plus any new loan on the form.
    """
    bought = _bought(table, form, player)
    return table.chips[player.id] + (bought - player.bought if isinstance(bought, int) else 0)


def _count(table: Table, form: forms.Form, absent: dict[int, int]) -> moves.Count:
    """Return the `Count` move that the form describes, or raise `Malformed`."""
    players = table.present
    fields: dict[str, object] = {
        "chips": {str(p.id): absent.get(p.id, _typed(form, _box(p.id))) for p in players},
        "horses": {horse: _typed(form, _box(horse)) for horse in table.terms.horses},
        "centre": _typed(form, CENTRE),
        "rounds": _typed(form, "rounds"),
        "absent": list(absent),
    }
    if table.terms.format == "rounds":
        fields["bought"] = {str(player.id): _bought(table, form, player) for player in players}
    return parse(moves.Count.model_validate, fields)
