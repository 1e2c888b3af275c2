"""The setup page. Each change to its form is sent here, and the form is drawn again."""

import secrets
from collections.abc import Mapping

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.rules import offers, presets
from companion.rules.errors import Malformed
from companion.rules.setup import DEFAULTS
from companion.taps.game import Game
from companion.web import forms
from companion.web.leagues import lineup
from companion.web.lobby import setup_form, starting
from companion.web.lobby.regulars import regulars_of
from companion.web.pages import wants_fragment
from companion.web.services import find_game, services
from companion.wording import setup as wording

blueprint = Blueprint("new_game", __name__)

_MOST_SUGGESTIONS = 40
_LONGEST_TOKEN = 64
_FIELDS_IN_SIGHT = ("player", "rounds", "league")


@blueprint.get("/new")
def form() -> ResponseReturnValue:
    # On Start, the page's script keeps the form in its address, for Back to find.
    if "token" in request.args:
        return _page(setup_form.with_choices_applied(request.args))
    again = request.args.get("again", "")
    if again:
        previous = find_game(again)
        league = lineup.league_of(previous)
        values = offers.play_again(previous.log)
    else:
        league = setup_form.league(request.args)
        values = _same_rules_as(lineup.last_game(league) if league else None)
    hidden = {"token": _new_token(), "again": again, "league": league.code if league else ""}
    return _page(forms.as_fields(values) | hidden)


@blueprint.post("/new/redraw")
def redraw() -> ResponseReturnValue:
    """Show the form as it now is. Once Start has been refused, it shows what is still wrong."""
    fields = setup_form.with_choices_applied(request.form)
    if fields.get("refused"):
        try:
            setup_form.read(fields)
        except Malformed as refusal:
            return _page(fields, refusal.problems)
    return _page(fields)


@blueprint.post("/new")
def start() -> ResponseReturnValue:
    fields = setup_form.with_choices_applied(request.form)
    try:
        setup = setup_form.read(fields)
    except Malformed as refusal:
        return _page(fields, refusal.problems), 422
    token = fields.get("token", "")[:_LONGEST_TOKEN] or _new_token()
    outcome, game = starting.start(setup, setup_form.league(fields), token, fields.get("again", ""))
    if outcome == "under way":
        # This form is tied to no other game, so pressing Start again does start one.
        return _page(fields | {"token": _new_token(), "again": ""}, under_way=game), 409
    return redirect(url_for("bank.board", code=game.code), 303)


def _new_token() -> str:
    return secrets.token_hex(16)


def _same_rules_as(game: Game | None) -> dict[str, object]:
    """Return the setup that a game began with, less its people and title; or else the defaults."""
    if game is None:
        return DEFAULTS
    return DEFAULTS | game.log.setup.model_dump(exclude={"players", "first_dealer", "title"})


def _page(
    fields: forms.Form, problems: Mapping[str, str] | None = None, under_way: Game | None = None
) -> str:
    fields = {**forms.as_fields(DEFAULTS), **fields}
    problems = problems or {}
    names = setup_form.names(fields)
    league = setup_form.league(fields)
    regulars = regulars_of(league)
    context = {
        "problems": problems,
        "names": names,
        "notes": dict(zip(names, lineup.notes(league, list(names.values())), strict=True)),
        "dealer": setup_form.first_dealer(fields),
        "leagues": lineup.all_leagues(),
        "regulars": regulars,
        "seated": {name for name in regulars.everyone if setup_form.is_seated(fields, name)},
        "boxes": setup_form.BOXES,
        "presets": presets,
        "wording": wording,
        "changing": bool(problems) and not any(p.startswith(_FIELDS_IN_SIGHT) for p in problems),
        **_card(fields),
    }
    if wants_fragment():
        return render_template("lobby/_setup.html", **context)
    previous = find_game(fields["again"]) if fields.get("again") else None
    return render_template(
        "lobby/new.html",
        previous=previous,
        successor=starting.latest_successor(previous) if previous else None,
        under_way=under_way,
        **_suggestions(),
        **context,
    )


def _card(fields: forms.Form) -> dict[str, object]:
    """Return the rules for the card that describes the game, or else what is wrong with them."""
    try:
        rules = setup_form.read_rules(fields)
    except Malformed as refusal:
        return {
            "form": fields,
            "rules": None,
            "rules_problem": next(iter(refusal.problems.values())),
        }
    return {"form": {**fields, "kind": presets.preset_of(rules) or ""}, "rules": rules}


def _suggestions() -> dict[str, list[str]]:
    """Return the names and titles of earlier games, which the boxes offer as they are typed in."""
    listings = sorted(services().games.listings(), key=lambda each: each.started, reverse=True)
    summaries = [each.summary for each in listings if not each.removed]
    names = dict.fromkeys(name for summary in summaries for name in summary.players)
    titles = dict.fromkeys(summary.title for summary in summaries if summary.title)
    return {
        "known_names": list(names)[:_MOST_SUGGESTIONS],
        "known_titles": list(titles)[:_MOST_SUGGESTIONS],
    }
