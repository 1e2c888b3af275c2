"""Drawing the setup page from the fields of its form."""

from collections.abc import Mapping
from functools import lru_cache

from flask import render_template, request

from companion.game.game import Game
from companion.rules import presets
from companion.rules.errors import Malformed
from companion.rules.names import alphabetical
from companion.rules.setup import DEFAULTS
from companion.web.common import forms
from companion.web.common.replies import wants_fragment
from companion.web.common.services import find_game, services
from companion.web.leagues import lineup, lookup
from companion.web.lobby import setup_form, starting
from companion.wording import setup as wording

_MOST_TITLES = 40
_REGULARS_AT_FIRST = 12
# The names of the fields that show while "Change" is closed begin with one of these.
_FIELDS_IN_SIGHT = ("player", "rounds", "league", "chip_value")

_menu_of_leagues = lru_cache(maxsize=1)(lookup.menu)


def render(
    fields: forms.Form, problems: Mapping[str, str] | None = None, under_way: Game | None = None
) -> str:
    """Return the page, or for htmx just its form's fields.

    `under_way` is an unfinished game that the page asks whether to replace.
    """
    if request.endpoint != "lobby.redraw_setup":
        # Past results are slow to read, so they are read with the page and its redraws reuse them.
        _menu_of_leagues.cache_clear()
        lookup.past_names.cache_clear()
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
    known = lineup.known_to(league)
    regulars = lineup.regulars(known)
    notes = lineup.notes(league, known, form.get("again", ""), [*names.values()]) if league else []
    problem_in_sight = any(field.startswith(_FIELDS_IN_SIGHT) for field in problems)
    context = {
        "form": form,
        "problems": problems,
        "rules": rules,
        "rules_problem": rules_problem,
        "change_is_open": bool(problems) and not problem_in_sight,
        "names": names,
        "boxes": setup_form.NAME_BOXES,
        "player_ids": {box: player_id for player_id, box in enumerate(names, 1)},
        "notes": dict(zip(names, notes, strict=False)),
        "dealer": setup_form.first_dealer(form),
        "leagues": _menu_of_leagues(services().leagues),
        "regulars": regulars,
        "lately": _still_to_seat(form, regulars[:_REGULARS_AT_FIRST]),
        "others": _still_to_seat(form, regulars[_REGULARS_AT_FIRST:]),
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
        known_titles=_known_titles(),
        **context,
    )


def _still_to_seat(form: forms.Form, regulars: list[str]) -> list[str]:
    return sorted(
        (name for name in regulars if not setup_form.has_name(form, name)), key=alphabetical
    )


def _known_titles() -> list[str]:
    """Return those of earlier games, latest first, for the box to offer as it is typed in."""
    titles = dict.fromkeys(each.summary.title for each in services().games.listings())
    return list(filter(None, titles))[:_MOST_TITLES]
