"""Correcting a past round: any part of it from the history, or a missed horse from the board."""

from typing import NamedTuple

from flask import request, url_for
from flask.typing import ResponseReturnValue

from companion.game.game import Game
from companion.rules import betting, moves, offers, staking
from companion.rules.chips import CENTRE, Account, evened_out
from companion.rules.correct import LaterMoveConflict, PastRound, past_round
from companion.rules.errors import Refusal
from companion.rules.fields import parse
from companion.rules.play import objection
from companion.rules.table import Table
from companion.taps.actions import Action, InvalidForm, as_json, from_form
from companion.web.bank import board
from companion.web.bank.blueprint import blueprint
from companion.web.bank.sheets import Choice, ask, caught_up, problems_to_fix, show
from companion.web.common import forms
from companion.web.common.services import find_game
from companion.web.table import tapping
from companion.wording import consequences
from companion.wording.sentence import say
from companion.wording.words import who

_IN = "in"
"""The value of a player's bet field for "Was in", in a game where bets cover every horse."""


class Remedy(NamedTuple):
    """A payment that would make up for a mistake, when its round can no longer be corrected."""

    advice: str
    """What the banker must do first, if the payment cannot be made as things stand."""
    buttons: list[Choice]


@blueprint.route("/rounds/<int:number>/missed", methods=["GET", "POST"])
def missed_horse(code: str, number: int) -> ResponseReturnValue:
    game = find_game(code)
    past = past_round(game.log.last_step, number)
    chosen = forms.wholes(request.form, "horse", "player")
    action = from_form({"type": "missed_horse", "round": number, **chosen})
    if not (chosen.get("horse") and chosen.get("player")):
        action = InvalidForm(problems={"": "Choose the horse, and who played it."})
    return ask(game, "missed", action, {}, past=past.table)


@blueprint.route("/rounds/<int:number>", methods=["GET", "POST"])
def correct(code: str, number: int) -> ResponseReturnValue:
    """Show the form for a past round, preview what is entered, and record it once confirmed."""
    game = find_game(code)
    past = past_round(game.log.last_step, number)
    was = _as_fields(past)
    form = was | forms.edited(request.form)

    def sheet(status: int = 200, **context: object) -> ResponseReturnValue:
        blank = {"trial": None, "slip": None, "form": form, "was": was}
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

    problems = {}
    if "previewed" in request.form:
        tapped = tapping.submit(game.code, _confirmed(form, past))
        if not (problems := problems_to_fix(tapped)):
            return board.close_sheet(tapped)
    try:
        move = _read(form, past)
        offers.check_corrects_something(game.log, move)
        after = game.log.after(move)
    except Refusal as refusal:
        slip = _slip(game, move) if isinstance(refusal, LaterMoveConflict) else None
        return sheet(422, problems={"": str(refusal)}, slip=slip, showing=caught_up(game))
    trial = _trial(game, move, after.table)
    return sheet(409 if problems else 200, trial=trial, problems=problems, showing=caught_up(game))


def _confirmed(form: forms.Form, past: PastRound) -> Action:
    """Return the form's correction, or `InvalidForm` if it is invalid or was not previewed."""
    try:
        move = _read(form, past)
    except Refusal as refusal:
        return InvalidForm(problems=refusal.problems)
    if as_json(move) != request.form["previewed"]:
        sentence = "That is not what was previewed. Check it again, then confirm."
        return InvalidForm(problems={"": sentence})
    return move


def _trial(game: Game, move: moves.Correct, after: Table) -> dict[str, object]:
    """Return the template variables for a correction's preview: the chips before and after.

    The preview lists every player, and any pot that would change.
    """
    was, now = betting.shown(game.table), betting.shown(after)
    pots = [pot for pot in (*after.terms.horses, CENTRE) if was[pot] != now[pot]]
    return {
        "move": move,
        "accounts": [*(player.id for player in after.players), *pots],
        "was": was,
        "now": now,
        "notes": consequences.of(game, move),
    }


def _slip(game: Game, refused: moves.Correct) -> dict[str, object]:
    """Return the template variables for a refused correction.

    They give the chips that it would have moved, and the payments that would make up for it.
    """
    table, worth = game.table, offers.chips_a_correction_would_move(game.log, refused)
    remedies = [
        _remedy(game, moves.Pay(player=payer, to=payee, chips=chips))
        for payer, payee, chips in evened_out(worth)
        if isinstance(payer, int)
    ]
    able = [p.id for p in table.present if not offers.objection_to_paying(table, p.id)]
    # If only a pot was overpaid, the table must decide who has those chips now.
    anyone = Remedy("", [_opens_pay(game, payer) for payer in able])
    return {"worth": worth, "remedies": remedies or [anyone]}


def _remedy(game: Game, pay: moves.Pay) -> Remedy:
    """Return a button for this payment, or advice on what to do first if it would be refused."""
    table, code = game.table, game.code
    reason = objection(table, pay)
    if not reason:
        return Remedy("", [_opens_pay(game, pay.player, to=pay.to, chips=pay.chips)])
    away = [p for p in table.players if p.away and p.id in (pay.player, pay.to)]
    held = betting.shown(table)[pay.player]
    if away and not objection(table, moves.ComeBack(player=away[0].id)):
        bring_back = Choice("Add a player", url_for(".join_sheet", code=code))
        return Remedy(say("{} Bring them back, and then pay from the board.", reason), [bring_back])
    if not away and not objection(table, offers.usual_top_up(table, pay.player)):
        address = url_for(".top_up", code=code, player=pay.player, chips=pay.chips - held)
        lend = Choice(say("Lend chips to {}", who(table, pay.player)), address)
        return Remedy(say("{} Lend enough, and then pay from the board.", reason), [lend])
    in_part = [_opens_pay(game, pay.player, to=pay.to, chips=held)] if held and not away else []
    return Remedy(say("{} Settle what is left between yourselves.", reason), in_part)


def _opens_pay(game: Game, payer: int, to: Account = CENTRE, chips: int = 1) -> Choice:
    address = url_for(".pay", code=game.code, player=payer, to=to, chips=chips)
    return Choice(say("{} pays…", who(game.table, payer)), address)


def _as_fields(past: PastRound) -> dict[str, str]:
    """Return the form's fields for the round as it now stands."""
    table, statement = past
    fields = {"winner": str(statement.winner or "")}
    for horse in table.terms.horses:
        fields[f"played.{horse}"] = str(statement.horses.get(horse, ""))
    for player_id, count in (statement.cards_left or {}).items():
        fields[f"cards_left.{player_id}"] = str(count)
    for player in table.seated:
        fields |= _bet_fields(table, player.id)
    return fields


def _bet_fields(table: Table, player: int) -> dict[str, str]:
    """Return the form's fields for a player's bet: one choice, or a box for each horse."""
    stakes, kind = table.bets.get(player, {}), staking.of(table)
    if kind.spreads:
        return {f"bet.{player}.{horse}": str(stakes.get(horse, 0)) for horse in table.terms.horses}
    if not stakes:
        return {f"bet.{player}": ""}
    return {f"bet.{player}": next(iter(stakes)) if kind.picks else _IN}


def _bet_typed(form: forms.Form, table: Table, player: int) -> dict[str, object] | None:
    boxes = {horse: forms.whole(form.get(f"bet.{player}.{horse}")) for horse in table.terms.horses}
    if stakes := {horse: chips for horse, chips in boxes.items() if chips}:
        return {"player": player, "stakes": stakes}
    choice = form.get(f"bet.{player}")
    return {"player": player, "horse": None if choice == _IN else choice} if choice else None


def _bets_typed(form: forms.Form, table: Table) -> dict[int, dict[str, object]]:
    """Return the bets on the form, by player id. A player who was not in the round has none."""
    return {p.id: bet for p in table.players if (bet := _bet_typed(form, table, p.id))}


def _read(form: forms.Form, past: PastRound) -> moves.Correct:
    """Return the correction that the form describes. It includes the bets only if any changed."""
    table = past.table
    bets = _bets_typed(form, table)
    winner = forms.whole(form.get("winner")) or None
    played = {horse: form.get(f"played.{horse}") for horse in table.terms.horses}
    data: dict[str, object] = {
        "round": table.round,
        "winner": winner,
        "horses": {horse: forms.whole(player) for horse, player in played.items() if player},
    }
    if bets != _bets_typed(_as_fields(past), table):
        data["bets"] = [*bets.values()]
    if table.terms.per_card and winner:
        data["cards_left"] = forms.cards_left(form, [each for each in bets if each != winner])
    return parse(moves.Correct.model_validate, data)
