"""A sheet is a page that the board's script shows over the board, and that works by itself too."""

from collections.abc import Callable

from flask import render_template, request
from flask.typing import ResponseReturnValue

from companion.rules import moves
from companion.rules.changes import why_fixed
from companion.rules.errors import Stale
from companion.rules.moves import Move
from companion.rules.night import Night
from companion.rules.play import objection
from companion.storage.errors import StorageError
from companion.storage.shapes import Game
from companion.web import typed
from companion.web.bank.board import attempt, back_to_board
from companion.web.errors import status_of

# With these a template asks the rules which of its controls to enable.
_RULES = {"moves": moves, "objection": objection, "why_fixed": why_fixed}


def show(game: Game, name: str, **context: object) -> str:
    shared = {"game": game, "table": game.table, "form": {}, "problems": {}}
    return render_template(f"bank/sheets/{name}.html", **(_RULES | shared | context))


def ask(
    game: Game,
    name: str,
    choose: Callable[[Night], Move | None],
    suggested: typed.Form,
    sent: typed.Form | None = None,
    **context: object,
) -> ResponseReturnValue:
    """Show a form, and record the move that it comes back with. A refusal keeps what was typed."""
    if request.method != "POST":
        return show(game, name, form=suggested, **context)
    try:
        game, refusal = attempt(game, choose)
    except StorageError as error:
        problems, status = {"": str(error)}, 503
    else:
        # A form made for an earlier hand is not offered again, or it would go into this one.
        if refusal is None or (isinstance(refusal, Stale) and not refusal.same_hand):
            return back_to_board(game, refusal)
        problems, status = refusal.problems, status_of(refusal)
    form = {**suggested, **(request.form.to_dict() if sent is None else sent)}
    return show(game, name, form=form, problems=problems, **context), status
