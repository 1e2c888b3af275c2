"""Drawing the setup page from the fields of its form."""

from collections.abc import Mapping
from typing import NamedTuple

from flask import render_template

from companion.game.game import Game
from companion.leagues.types import League
from companion.rules import presets
from companion.rules.errors import Malformed
from companion.rules.setup import DEFAULTS
from companion.web.common import forms
from companion.web.common.replies import wants_fragment
from companion.web.common.services import find_game, services
from companion.web.leagues import lineup
from companion.web.lobby import setup_form, starting
from companion.web.lobby.regulars import regulars_of
from companion.wording import setup as wording

_MOST_KNOWN = 40
# The names of the fields that show while "Change" is closed begin with one of these.
_FIELDS_IN_SIGHT = ("player", "rounds", "league")


class Box(NamedTuple):
    """One of the eight boxes for a name."""

    number: int
    silks: int
    """The id that its player will have. Empty boxes are left out of the game."""
    note: str
    """What the league has to say about the name, if anything."""


def render(
    fields: forms.Form, problems: Mapping[str, str] | None = None, under_way: Game | None = None
) -> str:
    """Return the page, or for htmx just its form's fields.

    `under_way` is an unfinished game that the page asks whether to replace.
    """
    form = {**forms.as_fields(DEFAULTS), **fields}
    problems = problems or {}
    rules, rules_problem = None, ""
    try:
        rules = setup_form.read_rules(form)
        form["kind"] = presets.preset_of(rules) or ""
    except Malformed as refusal:
        rules_problem = next(iter(refusal.problems.values()))
    names = setup_form.names(form)
    league = setup_form.league(form)
    regulars = regulars_of(league)
    problem_in_sight = any(field.startswith(_FIELDS_IN_SIGHT) for field in problems)
    context = {
        "form": form,
        "problems": problems,
        "rules": rules,
        "rules_problem": rules_problem,
        "change_is_open": bool(problems) and not problem_in_sight,
        "names": names,
        "boxes": _boxes(names, league),
        "dealer": setup_form.first_dealer(form),
        "leagues": services().leagues.all(),
        "regulars": regulars,
        "seated": {name for name in regulars.everyone if setup_form.is_seated(form, name)},
        "presets": presets,
        "wording": wording,
    }
    if wants_fragment():
        return render_template("lobby/_setup.html", **context)
    previous = find_game(form["again"]) if form.get("again") else None
    return render_template(
        "lobby/new.html",
        previous=previous,
        successor=starting.latest_successor(previous) if previous else None,
        under_way=under_way,
        **_known_names_and_titles(),
        **context,
    )


def _boxes(names: dict[int, str], league: League | None) -> list[Box]:
    notes = dict(zip(names, lineup.notes(league, list(names.values())), strict=True))
    player_ids = {box: player_id for player_id, box in enumerate(names, 1)}
    return [Box(box, player_ids.get(box, box), notes.get(box, "")) for box in setup_form.BOXES]


def _known_names_and_titles() -> dict[str, list[str]]:
    """Return those of earlier games, latest first, for the boxes to offer as they are typed in."""
    summaries = [each.summary for each in services().games.listings()]
    names = dict.fromkeys(name for summary in summaries for name in summary.players)
    titles = dict.fromkeys(summary.title for summary in summaries if summary.title)
    return {"known_names": list(names)[:_MOST_KNOWN], "known_titles": list(titles)[:_MOST_KNOWN]}
