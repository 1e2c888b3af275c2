"""Recording who has paid: ticking a line of the evening's list, adding a payment, and Undo."""

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import TypeAdapter, ValidationError

from companion import codes
from companion.evening.evening import Evening
from companion.evening.payments import Debt
from companion.game.game import Game
from companion.rules.errors import Refusal, Stale
from companion.storage.payments import CODE_LENGTH
from companion.web.bank.blueprint import blueprint
from companion.web.common import forms
from companion.web.common.replies import wants_fragment
from companion.web.common.services import evening_of, find_game, services
from companion.web.live.updates import announce_evening

_LINES = TypeAdapter(list[Debt])


@blueprint.post("/payments")
def tick_payments(code: str) -> ResponseReturnValue:
    """Mark the ticked debts as paid, or undo a payment. The page's stream redraws the list."""
    game, evenings = find_game(code), services().evenings
    announce_evening(game.code)
    if "undo" in request.form:
        evenings.undo_payment(game.code, request.form["undo"])
    elif not evenings.tick(game.code, _lines_ticked()):
        raise Stale("The list had changed, so a line that is no longer on it was not ticked.")
    if wants_fragment():
        return "", 204
    return redirect(request.referrer or url_for("watch.evening_page", code=game.code), 303)


@blueprint.route("/payments/new", methods=["GET", "POST"])
def add_payment(code: str) -> ResponseReturnValue:
    """Show the "Add a payment" form, or record the payment on a POST.

    If the payment settles up with a player who is leaving, `?door=` is that player's id.
    """
    game = find_game(code)
    evening, leaver = evening_of(game), request.args.get("door", type=int)
    back = url_for("watch.evening_page", code=game.code)
    if leaver and evening.sitting(game.code, leaver):
        back = url_for(".player_sheet", code=game.code, player=leaver)
    if request.method != "POST":
        return _form(game, evening, request.args, back)
    try:
        paid, token = _typed_payment(evening), request.form.get("token", "")
        services().evenings.add_payment(game.code, paid, leaver is not None, token)
    except Refusal as refusal:
        return _form(game, evening, request.form, back, refusal), 422
    announce_evening(game.code)
    return redirect(back, 303)


def _lines_ticked() -> list[Debt]:
    try:
        return _LINES.validate_json(request.form.get("paid", ""))
    except ValidationError:
        raise Refusal("That tap did not say which payment was made.") from None


def _typed_payment(evening: Evening) -> Debt:
    form = request.form
    if not evening.currencies:
        raise Refusal("No game of this evening is for money, so there is nothing to pay.")
    currency = next((each for each in evening.currencies if each == form.get("currency")), None)
    if currency is None:
        raise Refusal("Choose which currency was paid.", "currency")
    pence = forms.pence(form, "amount", currency, "A payment")
    return Debt(form.get("payer", ""), form.get("payee", ""), pence, currency)


def _form(
    game: Game, evening: Evening, fields: forms.Form, back: str, refusal: Refusal | None = None
) -> str:
    return render_template(
        "bank/payment.html",
        game=game,
        people=evening.people,
        currencies=evening.currencies,
        back=back,
        form={"token": codes.make(CODE_LENGTH), **dict(fields.items())},
        problems=refusal.problems if refusal else {},
    )
