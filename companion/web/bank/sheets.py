"""What all sheets share. A sheet is a dialog over the banker's board."""

from collections.abc import Callable
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

from flask import get_template_attribute, render_template, request
from flask.typing import ResponseReturnValue

from companion.game.game import Game
from companion.rules import moves, offers
from companion.rules.play import objection
from companion.storage.errors import StorageError
from companion.storage.games import Write
from companion.taps.actions import Action
from companion.web.bank import board
from companion.web.common import forms
from companion.web.common.replies import wants_fragment
from companion.web.table import tapping
from companion.web.table.tapping import Showing
from companion.wording import consequences
from companion.wording.sentence import join_texts


class Choice(NamedTuple):
    """A button on a sheet."""

    label: str
    does: Action | str
    """What the button does: an action to submit, or the address of a sheet to open."""
    objection: str | None = None
    """The reason why the button is dimmed, or None if it is allowed."""
    note: str = ""
    """A sentence about the side effects of the button's action."""


def choice(game: Game, label: str, move: moves.Play) -> Choice:
    """Return a button for this move, dimmed if the rules would refuse it."""
    return Choice(
        label, move, objection(game.table, move), join_texts(" ", consequences.of(game, move))
    )


def show(game: Game, name: str, status: int = 200, /, **context: object) -> ResponseReturnValue:
    """Show the sheet `bank/sheets/<name>.html` over the board.

    The sheet remembers the game's version when it was opened, so that a stale tap can be noticed.
    """
    defaults = {
        "game": game,
        "table": game.table,
        "showing": Showing.from_request() or Showing.from_log(game.log),
        "form": {},
        "problems": {},
        "also": "",
        "query_of": lambda address: parse_qsl(urlsplit(address).query),
    }
    sheet = render_template(f"bank/sheets/{name}.html", **(defaults | context))
    if wants_fragment():
        return board.render_fragment(game) + sheet, status, {"HX-Trigger": "open-sheet"}
    return board.render_page(game, sheet=sheet), status


def ask(
    game: Game,
    name: str,
    action: Action,
    suggested: forms.Form,
    alongside: Write | None = None,
    **context: object,
) -> ResponseReturnValue:
    """Handle a sheet with a form: show it on a GET, and submit `action` on a POST.

    `suggested` holds the form's initial values. After a refusal, the form is shown again as typed.
    A POST with `?preview` records nothing, and returns the action's side effects for htmx to show.
    """
    context["also"] = join_texts(" ", consequences.of(game, action))
    if request.method != "POST":
        return show(game, name, form=suggested, **context)
    if "preview" in request.args:
        return str(get_template_attribute("bank/sheets/_also.html", "preview")(context["also"]))
    form = {**suggested, **forms.edited(request.form)}
    try:
        tapped = tapping.submit(game.code, action, alongside=alongside)
    except StorageError as error:
        return show(game, name, 503, form=form, problems={"": str(error)}, **context)
    problems = problems_to_fix(tapped)
    if not problems:
        return board.close_sheet(tapped)
    if not tapped.verdict.refusal:
        context["showing"] = caught_up(tapped.game)
    return show(tapped.game, name, tapped.status, form=form, problems=problems, **context)


def caught_up(game: Game) -> Showing:
    """Return a `Showing` for the game as it is now, so that the sheet's next tap is not stale.

    Use it only for a sheet that now tells the banker what has happened since it was opened.
    """
    showing = Showing.from_request() or Showing.from_log(game.log)
    return showing._replace(version=game.log.version)


def problems_to_fix(tapped: tapping.TapResult) -> dict[str, str]:
    """Return a tap's errors, by field, to show on its sheet. With none, the sheet should close."""
    if refusal := tapped.verdict.refusal:
        return refusal.problems
    if tapped.verdict.outcome in ("overtaken", "game went back") and tapped.message:
        return {"": tapped.message}
    return {}


def stop_the_hand_first(
    game: Game, name: str, context: Callable[[Game], dict[str, object]]
) -> ResponseReturnValue:
    """Handle a sheet whose action is not allowed while cards are in play.

    During a hand, the sheet offers to stop the hand. A POST stops it, and shows the sheet again.
    """
    if request.method != "POST":
        ends = offers.stopping_ends_the_game(game.table)
        return show(game, name, ends=ends, **context(game))
    tapped = tapping.submit(game.code, moves.Abandon())
    game = tapped.game
    if tapped.message or game.table.phase != "betting":
        return board.close_sheet(tapped)
    return show(game, name, showing=Showing.from_log(game.log), **context(game))
