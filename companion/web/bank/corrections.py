"""Putting a past round right: in full from the history, or one missed horse from the board."""

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from companion.rules import betting, moves, offers, staking
from companion.rules.correct import LaterMoveConflict, PastRound, past_round
from companion.rules.errors import Refusal
from companion.rules.fields import parse
from companion.rules.log import GameLog
from companion.rules.table import Table
from companion.storage.types import Game
from companion.taps.actions import Payments
from companion.web import forms, tapping
from companion.web.bank import board
from companion.web.bank.sheets import Choice, ask, caught_up, show, worth_another_try
from companion.web.services import find_game
from companion.wording import consequences
from companion.wording.words import who

blueprint = Blueprint("corrections", __name__, url_prefix="/bank/<code>")

_IN = "in"


@blueprint.route("/rounds/<int:number>/missed", methods=["GET", "POST"])
def missed(code: str, number: int) -> ResponseReturnValue:
    game = find_game(code)
    past = past_round(game.log.head, number)

    def choose(log: GameLog) -> moves.Move:
        if not (request.form.get("horse") and request.form.get("player")):
            raise Refusal("Choose the horse, and who played it.")
        move = parse(moves.Horse.model_validate, forms.wholes(request.form, "horse", "player"))
        return offers.missed_horse(log, number, move)

    return ask(game, "missed", choose, {}, past=past.table)


@blueprint.route("/rounds/<int:number>", methods=["GET", "POST"])
def correct(code: str, number: int) -> ResponseReturnValue:
    """A post shows what the correction would do. It is made only if it is the one last shown."""
    game = find_game(code)
    past = past_round(game.log.head, number)
    was = _as_fields(past)
    form = was | forms.edited(request.form)

    def sheet(status: int = 200, **context: object) -> ResponseReturnValue:
        blank = {"trial": None, "amends": None, "form": form, "was": was}
        return show(
            game,
            "correct",
            status,
            past=past.table,
            kind=staking.of(past.table),
            **(blank | context),
        )

    if request.method != "POST":
        return sheet()

    def confirmed(log: GameLog) -> moves.Correct:
        move = offers.new_correction(log, _read(form, past))
        if tapping.as_json(move) != request.form["previewed"]:
            raise Refusal("That is not what was previewed. Check it again, then confirm.")
        return move

    problems = {}
    if "previewed" in request.form:
        tapped = tapping.take(game, confirmed)
        if not (problems := worth_another_try(tapped)):
            return board.close_sheet(tapped)
    try:
        move = offers.new_correction(game.log, _read(form, past))
        after = game.log.after(move)
    except Refusal as refusal:
        amends = _amends(game, move) if isinstance(refusal, LaterMoveConflict) else None
        return sheet(422, problems={"": str(refusal)}, amends=amends, showing=caught_up(game))
    trial = {
        "move": move,
        "was": betting.shown(game.table),
        "now": betting.shown(after.table),
        "notes": consequences.of_a_correction(game.log, after),
    }
    return sheet(409 if problems else 200, trial=trial, problems=problems, showing=caught_up(game))


def _amends(game: Game, refused: moves.Correct) -> dict[str, object]:
    table = game.table
    payments, owing = offers.amends(game.log, refused)
    if payments:
        choices = [Choice("Make these payments", Payments(payments=tuple(payments)))]
    else:
        choices = [
            Choice(f"{who(table, p.id)} pays", url_for("players.pay", code=game.code, player=p.id))
            for p in table.present
            if not owing and not offers.objection_to_paying(table, p.id)
        ]
    return {"payments": payments, "owing": owing, "choices": choices}


def _as_fields(past: PastRound) -> dict[str, str]:
    table, told = past
    return {
        "winner": str(told.winner or ""),
        **{f"played.{horse}": str(told.horses.get(horse, "")) for horse in table.terms.horses},
        **{f"cards_left.{player}": str(count) for player, count in (told.cards_left or {}).items()},
        **{k: v for player in table.seated for k, v in _bet_fields(table, player.id).items()},
    }


def _bet_fields(table: Table, player: int) -> dict[str, str]:
    """A box for each horse where the stakes are spread, and otherwise one choice."""
    stakes, kind = table.bets.get(player, {}), staking.of(table)
    if kind.spreads:
        return {f"bet.{player}.{horse}": str(stakes.get(horse, 0)) for horse in table.terms.horses}
    return {f"bet.{player}": next(iter(stakes), "") if kind.picks or not stakes else _IN}


def _bet_typed(form: forms.Form, table: Table, player: int) -> dict[str, object] | None:
    boxes = {horse: forms.whole(form.get(f"bet.{player}.{horse}")) for horse in table.terms.horses}
    if stakes := {horse: chips for horse, chips in boxes.items() if chips}:
        return {"player": player, "stakes": stakes}
    choice = form.get(f"bet.{player}")
    return {"player": player, "horse": None if choice == _IN else choice} if choice else None


def _read(form: forms.Form, past: PastRound) -> moves.Correct:
    table = past.table
    bets, were = (
        {p.id: bet for p in table.players if (bet := _bet_typed(fields, table, p.id))}
        for fields in (form, _as_fields(past))
    )
    winner = forms.whole(form.get("winner")) or None
    played = {horse: form.get(f"played.{horse}") for horse in table.terms.horses}
    data: dict[str, object] = {
        "round": table.round,
        "winner": winner,
        "horses": {horse: forms.whole(player) for horse, player in played.items() if player},
    }
    if bets != were:
        data["bets"] = [*bets.values()]
    if table.terms.per_card and winner:
        data["cards_left"] = forms.cards_left(form, [each for each in bets if each != winner])
    return parse(moves.Correct.model_validate, data)
