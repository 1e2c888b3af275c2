"""Showing a sheet over the board, and taking the tap that it comes back with."""

from collections.abc import Callable
from typing import NamedTuple

from flask import render_template, request
from flask.typing import ResponseReturnValue

from companion.rules import moves, offers
from companion.rules.play import objection
from companion.rules.table import Table
from companion.storage.errors import StorageError
from companion.storage.types import Game
from companion.taps import actions, judge
from companion.web import forms, tapping
from companion.web.bank import board
from companion.web.overview import overview_of
from companion.web.pages import wants_fragment
from companion.web.tapping import Showing
from companion.wording import consequences


class Choice(NamedTuple):
    """A button on a sheet, which either states a fact or opens another sheet."""

    label: str
    does: actions.Action | str
    """The fact, or the address of the sheet."""
    objection: str | None = None
    note: str = ""
    """What else it would do."""


def stating(table: Table, label: str, move: moves.Play) -> Choice:
    return Choice(label, move, objection(table, move), consequences.of_a_play(table, move))


def show(game: Game, name: str, status: int = 200, /, **context: object) -> ResponseReturnValue:
    """A sheet belongs to the board that opened it, however far the game has moved on since."""
    showing = Showing.sent() or Showing.now(game.log)
    blank = {"game": game, "table": game.table, "showing": showing, "form": {}, "problems": {}}
    blank["everyone"] = overview_of(game).names
    sheet = render_template(f"bank/sheets/{name}.html", **(blank | context))
    if wants_fragment():
        return board.update(game) + sheet, status, {"HX-Trigger": "open-sheet"}
    return board.page(game, sheet=sheet), status


def ask(
    game: Game, name: str, wish: judge.Wish, suggested: forms.Form, **context: object
) -> ResponseReturnValue:
    """Show a form, and record the move that it comes back with. A refusal keeps what was typed."""
    if request.method != "POST":
        return show(game, name, form=suggested, **context)
    form = {**suggested, **forms.edited(request.form)}
    try:
        tapped = tapping.take(game, wish)
    except StorageError as error:
        return show(game, name, 503, form=form, problems={"": str(error)}, **context)
    if problems := worth_another_try(tapped):
        if tapped.verdict.outcome == "overtaken":
            context["showing"] = caught_up(tapped.game)
        return show(tapped.game, name, tapped.status, form=form, problems=problems, **context)
    return board.close_sheet(tapped)


def caught_up(game: Game) -> Showing:
    """For a sheet that tells its user what has happened since it was opened, and only then."""
    return (Showing.sent() or Showing.now(game.log))._replace(version=game.log.version)


def worth_another_try(tapped: tapping.Tapped) -> dict[str, str]:
    """What to put right in the sheet. One made for another hand is not offered again."""
    if refusal := tapped.verdict.refusal:
        return refusal.problems
    return {"": tapped.message or ""} if tapped.verdict.outcome == "overtaken" else {}


def stop_the_hand_first(
    game: Game, name: str, context: Callable[[Table], dict[str, object]]
) -> ResponseReturnValue:
    """A sheet that in mid-hand offers to stop the hand, and then goes on to its own question."""
    if request.method != "POST":
        ends = offers.stopping_ends_the_game(game.table)
        return show(game, name, ends=ends, **context(game.table))
    tapped = tapping.take(game, moves.Abandon())
    game = tapped.game
    if tapped.message or game.table.phase != "betting":
        return board.close_sheet(tapped)
    return show(game, name, showing=Showing.now(game.log), **context(game.table))
