"""Setting a game up."""

import hashlib
import secrets
from collections.abc import Mapping

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.leagues.types import League
from companion.rules import offers
from companion.rules.cards import USUAL_HORSES
from companion.rules.errors import Malformed
from companion.rules.fields import MOST_AT_TABLE, tidy
from companion.rules.names import check_typed, same_name
from companion.rules.setup import DEFAULTS, PRESETS, Setup, parse_setup
from companion.web import forms
from companion.web.leagues import lineup
from companion.web.lobby.regulars import regulars_of
from companion.web.services import announce, find_game, services, update_game

blueprint = Blueprint("new_game", __name__)

BOXES = range(1, MOST_AT_TABLE + 1)

_MOST_SUGGESTIONS = 40


@blueprint.get("/new")
def form() -> ResponseReturnValue:
    again = request.args.get("again", "")
    previous = find_game(again) if again else None
    league = lineup.league_of(previous) if previous else _chosen_league(request.args)
    values = offers.play_again(previous.log) if previous else _usual_game(league)
    preset = next(
        (name for name, fields in PRESETS.items() if all(values[k] == fields[k] for k in fields)),
        "",
    )
    token = request.args.get("token") or secrets.token_hex(16)
    hidden = {"token": token, "again": again, "preset_applied": preset}
    chosen = {"league": league.code if league else "", "preset": preset}
    return _page(forms.as_fields(values) | hidden | chosen, {})


@blueprint.get("/new/regulars")
def regulars() -> ResponseReturnValue:
    return render_template(
        "lobby/_regulars.html", regulars=regulars_of(_chosen_league(request.args))
    )


@blueprint.post("/new")
def start() -> ResponseReturnValue:
    fields = request.form.to_dict()
    preset = fields.get("preset", "")
    # The page's script applies a preset as it is chosen. Without the script, it is done here.
    if preset in PRESETS and preset != fields.get("preset_applied"):
        fields |= forms.as_fields(PRESETS[preset]) | {"preset_applied": preset}
    if "regular" in fields:
        return _page(_with_regular(fields, fields["regular"]), {})
    try:
        setup = _read(fields)
    except Malformed as refusal:
        return _page(fields, refusal.problems), 422
    previous = find_game(fields["again"]) if fields.get("again") else None
    if previous:
        update_game(previous.code, lambda game: (game.with_log(offers.closed(game.log)), None))
    # A form sent twice starts one game, but one that was altered after Back starts another.
    sent = f"{fields.get('token') or secrets.token_hex(16)}{setup.model_dump_json()}"
    sent += fields.get("league", "")
    game = services().games.start(setup, hashlib.sha256(sent.encode()).hexdigest(), previous)
    if league := _chosen_league(fields):
        lineup.enter(league, game)
    announce((previous or game).code)
    return redirect(url_for("bank.board", code=game.code), 303)


def _chosen_league(form: forms.Form) -> League | None:
    code = form.get("league")
    return next((league for league in lineup.all_leagues() if league.code == code), None)


def _names(form: forms.Form) -> dict[int, str]:
    """Return the name in each box that has one."""
    return {box: name for box in BOXES if (name := tidy(form.get(f"player_{box}", "")))}


def _with_regular(form: forms.Form, name: str) -> forms.Form:
    """Return the form with this name in its first empty box, unless the name is there already."""
    names = _names(form)
    empty = [box for box in BOXES if box not in names]
    if not empty or any(same_name(name, other) for other in names.values()):
        return form
    return {**form, f"player_{empty[0]}": name}


def _usual_game(league: League | None) -> Mapping[str, object]:
    """A league plays as it did last time."""
    last = lineup.last_game(league) if league else None
    if last is None:
        return DEFAULTS
    setup = last.log.setup
    return {**DEFAULTS, **setup.model_dump(exclude={"players", "first_dealer", "title"})}


def _page(fields: forms.Form, problems: Mapping[str, str]) -> str:
    latest_first = sorted(services().games.listings(), key=lambda each: each.started, reverse=True)
    summaries = [each.summary for each in latest_first if not each.removed]
    names = dict.fromkeys(name for summary in summaries for name in summary.players)
    titles = dict.fromkeys(summary.title for summary in summaries if summary.title)
    return render_template(
        "lobby/new.html",
        form=fields,
        problems=problems,
        boxes=BOXES,
        leagues=lineup.all_leagues(),
        regulars=regulars_of(_chosen_league(fields)),
        presets={name: forms.as_fields(values) for name, values in PRESETS.items()},
        known_names=list(names)[:_MOST_SUGGESTIONS],
        known_titles=list(titles)[:_MOST_SUGGESTIONS],
    )


def _read(form: forms.Form) -> Setup:
    """The setup, or a `Malformed` with every problem under the name of its field on the page."""
    names = _names(form)
    filled = list(names)
    dealer = forms.whole(form.get("first_dealer"))
    problems: dict[str, str] = {}
    if form.get("league") and not _chosen_league(form):
        problems["league"] = "That league has been removed. Choose another, or none."
    for box, name in names.items():
        earlier = [names[other] for other in names if other < box]
        try:
            check_typed(name, earlier, f"player_{box}")
        except Malformed as refusal:
            problems |= refusal.problems
    # The first box is ticked to begin with, so leaving it empty is no mistake.
    if dealer not in (*filled, 1, ""):
        problems["first_dealer"] = "The box chosen to deal first has no name in it."
    data: dict[str, object] = {
        **forms.terms(form, Setup),
        "chip_value": 0,
        "players": [form[f"player_{box}"] for box in filled],
        "first_dealer": filled.index(dealer) + 1 if dealer in filled else 1,
        "horses": forms.horses(form, USUAL_HORSES) or USUAL_HORSES,
    }
    if data.get("format") == "elimination":
        data.pop("rounds", None)
    try:
        data |= forms.chip_value(form)
    except Malformed as refusal:
        problems |= refusal.problems
    try:
        setup = parse_setup(data)
    except Malformed as refusal:
        boxes = {f"players.{place}": f"player_{box}" for place, box in enumerate(filled)}
        problems |= {boxes.get(path, path): words for path, words in refusal.problems.items()}
    if problems:
        raise Malformed(problems)
    return setup
