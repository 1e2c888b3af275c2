"""Drawing the setup page from the fields of its form."""

from collections.abc import Mapping

from flask import render_template

from companion.game.game import Game
from companion.game.silks import Silks
from companion.rules import presets
from companion.rules.errors import Malformed
from companion.rules.names import alphabetical
from companion.rules.setup import DEFAULTS
from companion.web.common import forms
from companion.web.common.replies import wants_fragment
from companion.web.common.services import find_game, services
from companion.web.leagues import lineup, lookup
from companion.web.lobby import play_again, setup_form, starting
from companion.wording import setup as wording

_MOST_TITLES = 40
_REGULARS_AT_FIRST = 12
# The names of the fields that show while "Change" is closed begin with one of these.
_FIELDS_IN_SIGHT = ("player", "rounds", "league", "chip_value", "same_")


def render(
    fields: forms.Form, problems: Mapping[str, str] | None = None, under_way: Game | None = None
) -> str:
    """Return the setup page, or for htmx just its form's fields.

    If `under_way` is given, the page asks whether to replace that unfinished game.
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
    known = lineup.known_to(league)
    regulars = lineup.regulars(known)
    notes = lineup.notes(league, known, form.get("again", ""), [*names.values()]) if league else []
    previous = find_game(form["again"]) if form.get("again") else None
    again = play_again.lineup_of(form, previous, known if league else None) if previous else None
    silks = again.table.silks() if again else Silks()
    empty_boxes = [box for box in setup_form.NAME_BOXES if box not in names]
    problem_in_sight = any(field.startswith(_FIELDS_IN_SIGHT) for field in problems)
    context = {
        "form": form,
        "problems": problems,
        "rules": rules,
        "rules_problem": rules_problem,
        "change_is_open": bool(problems) and not problem_in_sight,
        "names": names,
        "boxes": setup_form.NAME_BOXES,
        "sets": dict(zip([*names, *empty_boxes], silks.sets, strict=False)),
        "doubts": again.doubts if again else {},
        "notes": dict(zip(names, notes, strict=False)),
        "dealer": setup_form.first_dealer(form),
        "leagues": lookup.menu(services().leagues),
        "regulars": regulars,
        "lately": _still_to_seat(form, regulars[:_REGULARS_AT_FIRST]),
        "others": _still_to_seat(form, regulars[_REGULARS_AT_FIRST:]),
        "presets": presets,
        "wording": wording,
    }
    if wants_fragment():
        return render_template("lobby/_setup.html", **context)
    return render_template(
        "lobby/new.html",
        previous=previous,
        successor=starting.latest_successor(previous) if previous else None,
        removed_league=services().leagues.of(previous, removed=True) if previous else None,
        under_way=under_way,
        known_titles=_known_titles(),
        **context,
    )


def _still_to_seat(form: forms.Form, regulars: list[str]) -> list[str]:
    return sorted(
        (name for name in regulars if not setup_form.has_name(form, name)), key=alphabetical
    )


def _known_titles() -> list[str]:
    """Return the titles of earlier games, latest first, for the title box to suggest."""
    titles = dict.fromkeys(each.summary.title for each in services().games.listings())
    return list(filter(None, titles))[:_MOST_TITLES]
