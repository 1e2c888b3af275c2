"""A sheet is a page that the board's script shows over the board, and that works by itself too."""

from collections.abc import Callable

from flask import render_template, request
from flask.typing import ResponseReturnValue

from companion.rules import moves
from companion.rules.changes import why_fixed
from companion.rules.errors import Refusal, Repeat
from companion.rules.moves import Move
from companion.rules.night import Night
from companion.rules.play import objection
from companion.storage.errors import StorageError
from companion.storage.game import Game
from companion.web import typed
from companion.web.bank import back_to_board
from companion.web.errors import status_of
from companion.web.services import find_game, record

# With these a template asks the rules which of its controls to enable.
_RULES = {"moves": moves, "objection": objection, "why_fixed": why_fixed}


def show(game: Game, name: str, **context: object) -> str:
    shared = {"game": game, "table": game.table, "form": {}, "problems": {}}
    return render_template(f"bank/{name}.html", **(_RULES | shared | context))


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
        return back_to_board(record(game, choose, typed.seen(request.form)))
    except Repeat:
        return back_to_board(find_game(game.code))
    except Refusal as refusal:
        problems, status = refusal.problems, status_of(refusal)
    except StorageError as error:
        problems, status = {"": str(error)}, 503
    form = {**suggested, **(request.form.to_dict() if sent is None else sent)}
    return show(find_game(game.code), name, form=form, problems=problems, **context), status
