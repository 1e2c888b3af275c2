"""Setting a game up."""

import hashlib
import secrets
from collections.abc import Mapping

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.rules import offers
from companion.rules.cards import USUAL_HORSES
from companion.rules.errors import Malformed
from companion.rules.setup import DEFAULTS, PRESETS, Setup, parse_setup
from companion.web import forms
from companion.web.lobby.regulars import BOXES, Lineup, carried_over, chosen_league
from companion.web.services import announce, commit, find_game, services

blueprint = Blueprint("new_game", __name__)

_MOST_SUGGESTIONS = 40


@blueprint.get("/new")
def form() -> ResponseReturnValue:
    again = request.args.get("again", "")
    previous = find_game(again) if again else None
    league = carried_over(previous) if previous else {"league": request.args.get("league", "")}
    values = offers.play_again(previous.log) if previous else _usual_game(league["league"])
    preset = next(
        (name for name, fields in PRESETS.items() if all(values[k] == fields[k] for k in fields)),
        "",
    )
    token = request.args.get("token") or secrets.token_hex(16)
    hidden = {"token": token, "again": again, "preset_applied": preset}
    fields = forms.as_fields(values) | hidden | league | {"preset": preset}
    return _page(fields, Lineup(fields), {})


@blueprint.get("/new/regulars")
def regulars() -> ResponseReturnValue:
    return render_template("lobby/_regulars.html", lineup=Lineup(request.args))


@blueprint.post("/new")
def start() -> ResponseReturnValue:
    fields = request.form.to_dict()
    preset = fields.get("preset", "")
    # The page's script applies a preset as it is chosen. Without the script, it is done here.
    if preset in PRESETS and preset != fields.get("preset_applied"):
        fields |= forms.as_fields(PRESETS[preset]) | {"preset_applied": preset}
    lineup = Lineup(fields)
    if "regular" in fields:
        seated = fields | lineup.with_regular(fields["regular"])
        return _page(seated, Lineup(seated), {})
    try:
        setup = _read(fields, lineup)
    except Malformed as refusal:
        return _page(fields, lineup, refusal.problems), 422
    previous = find_game(fields["again"]) if fields.get("again") else None
    if previous:
        commit(previous, lambda game: game._replace(log=offers.closed(game.log)))
    # A form sent twice starts one game, but one that was altered after Back starts another.
    sent = f"{fields.get('token') or secrets.token_hex(16)}{setup.model_dump_json()}"
    sent += fields.get("league", "")
    game = services().games.start(setup, hashlib.sha256(sent.encode()).hexdigest(), previous)
    if lineup.league:
        services().leagues.enter(lineup.league, {game.code: lineup.ties()})
    announce(previous or game)
    return redirect(url_for("bank.board", code=game.code), 303)


def _usual_game(league_code: str) -> Mapping[str, object]:
    """A league plays as it did last time."""
    league = chosen_league(services().leagues.all(), league_code)
    if not (played := league and services().leagues.fixtures(league)):
        return DEFAULTS
    setup = find_game(played[-1].code).log.setup
    return {**DEFAULTS, **setup.model_dump(exclude={"players", "first_dealer", "title"})}


def _page(fields: forms.Form, lineup: Lineup, problems: Mapping[str, str]) -> str:
    latest_first = sorted(services().games.listings(), key=lambda each: each.started, reverse=True)
    summaries = [each.summary for each in latest_first if not each.removed]
    names = dict.fromkeys(name for summary in summaries for name in summary.players)
    titles = dict.fromkeys(summary.title for summary in summaries if summary.title)
    return render_template(
        "lobby/new.html",
        form=fields,
        problems=problems,
        boxes=BOXES,
        lineup=lineup,
        presets={name: forms.as_fields(values) for name, values in PRESETS.items()},
        known_names=list(names)[:_MOST_SUGGESTIONS],
        known_titles=list(titles)[:_MOST_SUGGESTIONS],
    )


def _read(form: forms.Form, lineup: Lineup) -> Setup:
    """The setup, or a `Malformed` with every problem under the name of its field on the page."""
    filled = [box for box in BOXES if form.get(f"player_{box}", "").strip()]
    dealer = forms.whole(form.get("first_dealer"))
    problems = lineup.problems()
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
