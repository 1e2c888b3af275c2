"""Reading the setup form, whether it is complete or still being filled in."""

from collections.abc import Mapping

from companion.leagues.types import League
from companion.rules import presets
from companion.rules.cards import USUAL_HORSES
from companion.rules.errors import Malformed
from companion.rules.fields import MOST_AT_TABLE, tidy
from companion.rules.names import check_typed, same_name
from companion.rules.setup import Setup, parse_setup
from companion.web.common import forms
from companion.web.common.services import services

BOXES = range(1, MOST_AT_TABLE + 1)

# What the button of each suggestion puts in the field that it is named after.
_SUGGESTED = {
    "starting_chips": presets.BIGGER_STACK,
    "ante_rises_every": presets.QUICKER_ELIMINATION,
}
_STAND_IN_PLAYERS = ("A", "B", "C")


def with_choices_applied(form: forms.Form) -> dict[str, str]:
    """Return the form after a newly picked horse, kind of game, regular or suggestion has acted."""
    fields = forms.with_allowed_horses(form)
    kind = fields.get("kind", "")
    if kind in presets.PRESETS and kind != fields.get("kind_shown"):
        fields |= forms.as_fields(presets.PRESETS[kind])
    if (suggestion := fields.get("suggestion", "")) in _SUGGESTED:
        fields[suggestion] = str(_SUGGESTED[suggestion])
    if regular := fields.get("regular"):
        empty = [box for box in BOXES if box not in names(fields)]
        if empty and not is_seated(fields, regular):
            fields[f"player_{empty[0]}"] = regular
    return fields


def names(form: forms.Form) -> dict[int, str]:
    """Return the name in each box that has one, by the box's number."""
    return {box: name for box in BOXES if (name := tidy(form.get(f"player_{box}", "")))}


def is_seated(form: forms.Form, name: str) -> bool:
    return any(same_name(name, seated) for seated in names(form).values())


def first_dealer(form: forms.Form) -> int | None:
    """Return the box of whoever deals first: the one chosen, or else the first with a name."""
    filled = list(names(form))
    chosen = forms.whole(form.get("first_dealer"))
    if isinstance(chosen, int) and chosen in filled:
        return chosen
    return min(filled, default=None)


def league(form: forms.Form) -> League | None:
    return next(
        (each for each in services().leagues.all() if each.code == form.get("league")), None
    )


def read_rules(form: forms.Form) -> Setup:
    """Return the form's rules as a setup with stand-in players, or raise `Malformed`."""
    data = forms.terms(form, Setup) | {
        "players": _STAND_IN_PLAYERS,
        "first_dealer": 1,
        "horses": forms.horses(form, USUAL_HORSES) or USUAL_HORSES,
        "chip_value": 0,
    }
    if data.get("format") == "elimination":
        data.pop("rounds", None)
    problems: dict[str, str] = {}
    try:
        data |= forms.chip_value(form)
    except Malformed as refusal:
        problems |= refusal.problems
    return _parse(data, problems)


def read(form: forms.Form) -> Setup:
    """Return the whole setup, or raise `Malformed` with each problem under its field's name."""
    problems: dict[str, str] = {}
    if form.get("league") and not league(form):
        problems["league"] = "That league has been removed. Choose another, or none."
    try:
        seating = _read_seating(form)
    except Malformed as refusal:
        problems |= refusal.problems
    try:
        rules = read_rules(form)
    except Malformed as refusal:
        problems |= refusal.problems
    if problems:
        raise Malformed(problems)
    return rules.model_copy(update=seating.model_dump(include={"players", "first_dealer"}))


def _read_seating(form: forms.Form) -> Setup:
    """Return a setup with the form's players and first dealer, and the usual rules."""
    typed = names(form)
    boxes = list(typed)
    problems: dict[str, str] = {}
    for box, name in typed.items():
        try:
            check_typed(name, [typed[other] for other in boxes if other < box], f"player_{box}")
        except Malformed as refusal:
            problems |= refusal.problems
    data: dict[str, object] = {"players": list(typed.values())}
    if dealer := first_dealer(form):
        data["first_dealer"] = boxes.index(dealer) + 1
    try:
        return _parse(data, problems)
    except Malformed as refusal:
        fields = {f"players.{place}": f"player_{box}" for place, box in enumerate(boxes)}
        renamed = {fields.get(path, path): text for path, text in refusal.problems.items()}
        raise Malformed(renamed) from None


def _parse(data: Mapping[str, object], problems: dict[str, str]) -> Setup:
    """Return the setup, or raise `Malformed` with its problems and those found already."""
    try:
        setup = parse_setup(data)
    except Malformed as refusal:
        raise Malformed(refusal.problems | problems) from None
    if problems:
        raise Malformed(problems)
    return setup
