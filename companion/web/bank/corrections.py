"""Putting a past round right: in full from the history, or one missed horse from the board."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from companion.rules import betting, moves, offers
from companion.rules.correct import Knockon, PastRound, past_round
from companion.rules.errors import Refusal
from companion.rules.fields import parse
from companion.rules.night import Night
from companion.web import typed
from companion.web.bank.asking import ask, show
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
    """A post only tries the correction. "Confirm" then sends it as a tap, like any other move."""
    game = find_game(code)
    past = past_round(game.night.head, number)

    def page(**context: object) -> str:
        blank = {"trial": None, "amends": None, "form": request.form}
        return show(game, "correct", past=past.table, **(blank | context))

    if request.method != "POST":
        return page(form=_as_fields(past))
    try:
        move = _read(request.form, past)
        after = game.night.after(move).table
    except Refusal as refusal:
        amends = offers.amends(game.night, move) if isinstance(refusal, Knockon) else None
        return page(problems={"": str(refusal)}, amends=amends), 422
    return page(trial={"move": move, "was": betting.shown(game.table), "now": betting.shown(after)})


def _as_fields(past: PastRound) -> dict[str, str]:
    told = past.statement
    return {
        "winner": str(told.winner or ""),
        **{f"played.{horse}": str(player) for horse, player in told.horses.items()},
        **{f"cards_left.{player}": str(count) for player, count in (told.cards_left or {}).items()},
        **{f"bet.{player}": horse or _EVERY_HORSE for player, horse in past.table.bets.items()},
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
