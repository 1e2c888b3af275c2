"""The setup page. Each change to its form is sent here, and the form is drawn again."""

import secrets

from flask import redirect, request, url_for
from flask.typing import ResponseReturnValue

from companion.evening.next_table import NextTable
from companion.leagues.types import League
from companion.rules import offers
from companion.rules.errors import Malformed
from companion.rules.setup import DEFAULTS, Setup
from companion.web.common import forms
from companion.web.common.services import find_game, services
from companion.web.leagues.lookup import names_in
from companion.web.lobby import play_again, setup_form, setup_page, starting
from companion.web.lobby.blueprint import blueprint

_LONGEST_TOKEN = 64


@blueprint.get("/new")
def new_game() -> ResponseReturnValue:
    # The page's script keeps the fields in its address, for Back or a reload to find.
    if "token" in request.args:
        return setup_page.render(setup_form.with_choices_applied(request.args))
    again = request.args.get("again", "")
    if again:
        previous = find_game(again)
        league = services().leagues.of(previous)
        values = offers.play_again(previous.log)
    else:
        league = setup_form.league(request.args)
        values = _rules_of(league)
    hidden = {"token": _new_token(), "again": again, "league": league.code if league else ""}
    return setup_page.render(forms.as_fields(values) | hidden)


@blueprint.post("/new/redraw")
def redraw_setup() -> ResponseReturnValue:
    """Redraw the setup form after a change. Show its errors only if Start was refused earlier."""
    fields = setup_form.with_choices_applied(request.form)
    if fields.get("refused"):
        try:
            _read(fields)
        except Malformed as refusal:
            return setup_page.render(fields, refusal.problems)
    return setup_page.render(fields)


@blueprint.post("/new")
def start_game() -> ResponseReturnValue:
    fields = setup_form.with_choices_applied(request.form)
    try:
        setup, table = _read(fields)
    except Malformed as refusal:
        return setup_page.render(fields, refusal.problems), 422
    token = fields.get("token", "")[:_LONGEST_TOKEN] or _new_token()
    answer = starting.Answer(request.form.get("replace"), request.form.get("keep"))
    found = starting.start(setup, setup_form.league(fields), token, table, answer)
    if isinstance(found, starting.Question):
        return setup_page.render(fields, under_way=found.earlier), 409
    return redirect(url_for("bank.board", code=found.code), 303)


def _read(fields: forms.Form) -> tuple[Setup, NextTable | None]:
    """Return the form's setup and its `NextTable`, or raise `Malformed`.

    The `NextTable` says who the players are after "Play again". For any other game it is None.
    """
    setup, league = setup_form.read(fields), setup_form.league(fields)
    if not fields.get("again"):
        return setup, None
    roster = names_in(league) if league else None
    lineup = play_again.lineup_of(fields, find_game(fields["again"]), roster)
    lineup.check_answered(fields)
    return setup, lineup.table


def _new_token() -> str:
    return secrets.token_hex(16)


def _rules_of(league: League | None) -> dict[str, object]:
    """Return the rules of a league's last game, with no players or title, for a new game's form."""
    played = services().leagues.played(league) if league else []
    if not played:
        return DEFAULTS
    rules = offers.play_again(find_game(played[-1].code).log)
    return rules | {"players": [], "first_dealer": 1, "title": ""}
