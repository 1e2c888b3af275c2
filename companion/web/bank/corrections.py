"""Putting a past round right: in full from the history, or one missed horse from the board."""

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from companion.reports.words import who
from companion.rules import betting, moves, offers
from companion.rules.correct import Knockon, PastRound, past_round
from companion.rules.errors import Refusal
from companion.rules.fields import parse
from companion.rules.night import Night
from companion.storage.shapes import Game
from companion.web import tapping, typed
from companion.web.bank import board
from companion.web.bank.asking import Choice, ask, show, worth_another_try
from companion.web.services import find_game

blueprint = Blueprint("corrections", __name__, url_prefix="/bank/<code>")

_EVERY_HORSE = "in"


@blueprint.route("/rounds/<int:number>/missed", methods=["GET", "POST"])
def missed(code: str, number: int) -> ResponseReturnValue:
    game = find_game(code)
    past = past_round(game.night.head, number)

    def choose(night: Night) -> moves.Move:
        if not (request.form.get("horse") and request.form.get("player")):
            raise Refusal("Choose the horse, and who played it.")
        move = parse(moves.Horse.model_validate, typed.wholes(request.form, "horse", "player"))
        return offers.missed_horse(night, number, move)

    return ask(game, "missed", choose, {}, past=past.table)


@blueprint.route("/rounds/<int:number>", methods=["GET", "POST"])
def correct(code: str, number: int) -> ResponseReturnValue:
    """A post shows what the correction would do. It is made only if it is the one last shown."""
    game = find_game(code)
    past = past_round(game.night.head, number)
    was = _as_fields(past)
    form = was | typed.edited(request.form)

    def sheet(status: int = 200, **context: object) -> ResponseReturnValue:
        blank = {"trial": None, "amends": None, "form": form, "was": was}
        return show(game, "correct", status, past=past.table, **(blank | context))

    if request.method != "POST":
        return sheet()

    def confirmed(night: Night) -> moves.Correct:
        move = offers.new_correction(night, _read(form, past))
        if tapping.as_json(move) != request.form["previewed"]:
            raise Refusal("That is not what was previewed. Check it again, then confirm.")
        return move

    problems = {}
    if "previewed" in request.form:
        tapped = tapping.take(game, confirmed)
        if not (problems := worth_another_try(tapped)):
            return board.close_sheet(tapped)
    try:
        move = offers.new_correction(game.night, _read(form, past))
        after = game.night.after(move).table
    except Refusal as refusal:
        amends = _amends(game, move) if isinstance(refusal, Knockon) else None
        return sheet(422, problems={"": str(refusal)}, amends=amends)
    trial = {"move": move, "was": betting.shown(game.table), "now": betting.shown(after)}
    return sheet(409 if problems else 200, trial=trial, problems=problems)


def _amends(game: Game, refused: moves.Correct) -> list[Choice]:
    table = game.table
    return [
        Choice(f"{who(table, pay.player)} pays {pay.chips:,} to {who(table, pay.to)}", pay)
        for pay in offers.amends(game.night, refused)
    ] or [
        Choice(f"{who(table, p.id)} pays", url_for("players.pay", code=game.code, player=p.id))
        for p in table.present
        if not offers.objection_to_paying(table, p.id)
    ]


def _as_fields(past: PastRound) -> dict[str, str]:
    table, told = past
    backed = {player: horse or _EVERY_HORSE for player, horse in table.bets.items()}
    return {
        "winner": str(told.winner or ""),
        **{f"played.{horse}": str(told.horses.get(horse, "")) for horse in table.terms.horses},
        **{f"cards_left.{player}": str(count) for player, count in (told.cards_left or {}).items()},
        **{f"bet.{player.id}": backed.get(player.id, "") for player in table.seated},
    }


def _read(form: typed.Form, past: PastRound) -> moves.Correct:
    table = past.table
    bets = {
        player.id: None if choice == _EVERY_HORSE else choice
        for player in table.players
        if (choice := form.get(f"bet.{player.id}"))
    }
    winner = typed.whole(form.get("winner")) or None
    played = {horse: form.get(f"played.{horse}") for horse in table.terms.horses}
    data: dict[str, object] = {
        "round": table.round,
        "winner": winner,
        "horses": {horse: typed.whole(player) for horse, player in played.items() if player},
    }
    if bets != table.bets:
        data["bets"] = [{"player": player, "horse": horse} for player, horse in bets.items()]
    if table.terms.per_card and winner:
        data["cards_left"] = typed.cards_left(form, [each for each in bets if each != winner])
    return parse(moves.Correct.model_validate, data)
