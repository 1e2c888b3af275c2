"""Reading the setup form, whether it is complete or still being filled in."""

from collections.abc import Sequence

from companion.leagues.types import League
from companion.rules import presets
from companion.rules.cards import USUAL_HORSES
from companion.rules.errors import Malformed
from companion.rules.fields import MOST_AT_TABLE, tidy
from companion.rules.names import same_name
from companion.rules.setup import Setup, parse_new_setup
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
    return _read_setup(form, _STAND_IN_PLAYERS, dealer=1)


def read(form: forms.Form) -> Setup:
    """Return the whole setup, or raise `Malformed` with each problem under its field's name."""
    typed = names(form)
    boxes, dealer = list(typed), first_dealer(form)
    try:
        setup = _read_setup(form, list(typed.values()), boxes.index(dealer) + 1 if dealer else 1)
    except Malformed as refusal:
        fields = {f"players.{index}": f"player_{box}" for index, box in enumerate(boxes)}
        renamed = {fields.get(path, path): text for path, text in refusal.problems.items()}
        raise Malformed(renamed) from None
    if form.get("league") and not league(form):
        raise Malformed({"league": "That league has been removed. Choose another, or none."})
    return setup


def _read_setup(form: forms.Form, players: Sequence[str], dealer: int) -> Setup:
    data = forms.terms(form, Setup) | {
        "players": players,
        "first_dealer": dealer,
        "horses": forms.horses(form, USUAL_HORSES) or USUAL_HORSES,
    }
    if data.get("format") == "elimination":
        data.pop("rounds", None)
    try:
        data |= forms.chip_value(form)
    except Malformed as money:
        # Any other problems are listed with it, so that all can be mended at once.
        try:
            parse_new_setup(data | {"chip_value": 0})
        except Malformed as others:
            raise Malformed(others.problems | money.problems) from None
        raise
    return parse_new_setup(data)
