"""The menu, and its sheets for the whole table."""

from datetime import UTC, datetime

from flask import redirect, request, url_for
from flask.typing import ResponseReturnValue

from companion.game.game import Game
from companion.rules import moves, offers
from companion.rules.play import objection
from companion.taps.actions import LetPhonesBet
from companion.web.bank.blueprint import blueprint
from companion.web.bank.sheets import Choice, choice, show, stop_the_hand_first
from companion.web.common import qr
from companion.web.common.services import find_game, services
from companion.web.table import tapping
from companion.wording import pace
from companion.wording.news import stack_worth
from companion.wording.words import counted


@blueprint.get("/menu")
def menu_sheet(code: str) -> ResponseReturnValue:
    game = find_game(code)
    table = game.table
    # Somebody who has left can come back in a game that has no room for a newcomer.
    can_come_back = any(
        not objection(table, moves.ComeBack(player=player.id)) for player in table.players
    )
    return show(
        game,
        "menu",
        objection_to_joining=None if can_come_back else offers.objection_to_joining(table),
        one_more_round=offers.one_more_round(table),
        stack_worth=stack_worth(table),
        league=services().leagues.of(game),
    )


@blueprint.get("/finish")
def finish(code: str) -> ResponseReturnValue:
    """Show the sheet of ways to stop: play a last round, stop the hand, or end the game."""
    game = find_game(code)
    choices = [_last_round(game), _stop_the_hand(game), _end_the_game(game)]
    return show(game, "finish", choices=[each for each in choices if each])


def _last_round(game: Game) -> Choice | None:
    move = offers.make_this_the_last_round(game.table)
    if move is None:
        return None
    deal_times = services().games.times(game.code, pace.recent_deals(game.log))
    timing = pace.forecast(game.table, deal_times, datetime.now(UTC))
    note = f"Round {game.table.round:,} is played out, and then the game ends. {timing}"
    return Choice("Make this the last round", move, note=note)


def _stop_the_hand(game: Game) -> Choice:
    button = choice(game, "Stop this hand", moves.Abandon())
    if offers.stopping_ends_the_game(game.table):
        what_it_does = "Nobody goes out, and the centre is left unclaimed."
    else:
        what_it_does = "Nobody goes out, and the centre stays for the next round."
    return button._replace(note=f"{what_it_does} {button.note}")


def _end_the_game(game: Game) -> Choice:
    if game.table.phase == "playing":
        note = "This hand is stopped first, and then the game ends."
        return Choice("End game", url_for(".end", code=game.code), note=note)
    button = choice(game, "End game", moves.End())
    played = counted(game.table.rounds_played, "round")
    return button._replace(note=f"The game ends now, after {played}. {button.note}")


@blueprint.get("/big-screen")
def big_screen(code: str) -> ResponseReturnValue:
    game = find_game(code)
    return show(game, "big_screen", invitation=qr.invitation(f"/watch/{game.code}/race"))


@blueprint.route("/phones", methods=["GET", "POST"])
def phones(code: str) -> ResponseReturnValue:
    game = find_game(code)
    if request.method == "POST":
        qr.choose_address(request.form.get("base", ""))
        return redirect(url_for(".phones", code=game.code), 303)
    return _show_phones_sheet(game)


@blueprint.post("/phones/bets")
def let_phones_bet(code: str) -> ResponseReturnValue:
    tapped = tapping.submit(code, LetPhonesBet(allowed=request.form.get("open") == "yes"))
    return _show_phones_sheet(tapped.game)


def _show_phones_sheet(game: Game) -> ResponseReturnValue:
    invitation = qr.invitation(f"/watch/{game.code}")
    return show(game, "phones", invitation=invitation, addresses=qr.app_addresses())


@blueprint.route("/end", methods=["GET", "POST"])
def end(code: str) -> ResponseReturnValue:
    return stop_the_hand_first(find_game(code), "end", lambda _: {"action": moves.End()})
