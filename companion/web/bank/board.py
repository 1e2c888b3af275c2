"""The banker's board, and the taps on it."""

import json
from collections.abc import Callable

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.reports import commentary, results
from companion.rules import betting, hand, moves, offers
from companion.rules.errors import Malformed, Refusal, Repeat
from companion.rules.night import Night
from companion.rules.play import objection
from companion.rules.stale import already_chosen
from companion.rules.standings import on_horses, standings, unclaimed
from companion.storage.shapes import Game
from companion.web import qr, typed
from companion.web.bank.grid import as_json, rows_of
from companion.web.errors import status_of
from companion.web.overview import overview_of
from companion.web.pages import wants_fragment
from companion.web.services import commit_move, find_game

blueprint = Blueprint("bank", __name__, url_prefix="/bank/<code>")
blueprint.add_app_template_global(as_json)

_DEAL = moves.Deal()


@blueprint.get("")
def board(code: str) -> ResponseReturnValue:
    return _render(find_game(code))


@blueprint.post("")
def tap(code: str) -> ResponseReturnValue:
    return back_to_board(*attempt(find_game(code), _tapped(request.form)))


def _tapped(form: typed.Form) -> Callable[[Night], moves.Move | None]:
    if "same_again" in form:
        return lambda night: offers.same_again(night.table)
    try:
        move = moves.parse_move(json.loads(form.get("move", "")))
    except (ValueError, RecursionError):
        raise Malformed({"move": "That tap did not say what happened."}) from None
    return lambda night: None if already_chosen(night.table, move) else move


def attempt(
    game: Game, choose: Callable[[Night], moves.Move | None]
) -> tuple[Game, Refusal | None]:
    """Record a form's move. Returns the game as it now is, and any refusal but a mere repeat."""
    try:
        return commit_move(game, choose, typed.seen(request.form)), None
    except Refusal as refusal:
        return find_game(game.code), None if isinstance(refusal, Repeat) else refusal


def back_to_board(game: Game, refusal: Refusal | None) -> ResponseReturnValue:
    if refusal:
        return _render(game, str(refusal)), status_of(refusal)
    if wants_fragment():
        return _render(game)
    return redirect(url_for("bank.board", code=game.code), 303)


def _render(game: Game, notice: str = "") -> str:
    night, table = game.night, game.table
    finished = table.phase == "finished"
    return render_template(
        "bank/_board.html" if wants_fragment() else "bank/board.html",
        game=game,
        table=table,
        notice=notice,
        overview=overview_of(game),
        rows=rows_of(table),
        invitation=qr.invitation(f"/watch/{game.code}"),
        news=commentary.latest(night),
        undo=night.top and commentary.label(night, night.top),
        waiting=betting.undecided(table),
        leader=hand.leader(table),
        too_few=offers.too_few_to_play(table),
        can_deal=not objection(table, _DEAL),
        can_repeat=offers.same_again(table) is not None,
        can_have_missed=offers.can_have_missed_a_horse(table),
        one_more=offers.one_more_round(table),
        verdict=results.verdict(table) if finished else None,
        standings=standings(table) if finished else [],
        on_horses=on_horses(table),
        unclaimed=unclaimed(table),
    )
