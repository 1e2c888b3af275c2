"""Reading the setup form, whether it is complete or still being filled in."""

from collections.abc import Sequence

from companion.leagues.types import League
from companion.rules import presets
from companion.rules.cards import USUAL_HORSES
from companion.rules.errors import Malformed
from companion.rules.fields import MOST_AT_TABLE, tidy
from companion.rules.names import same_name
from companion.rules.setup import DEFAULTS, Setup, parse_new_setup
from companion.web.common import forms
from companion.web.common.services import services

NAME_BOXES = range(1, MOST_AT_TABLE + 1)

# By the name of a field, the value that its suggestion button fills in.
_SUGGESTED = {
    "starting_chips": str(presets.BIGGER_STACK),
    "ante_rises_every": str(presets.QUICKER_ELIMINATION),
}
_STAND_IN_PLAYERS = ("A", "B", "C")


def with_choices_applied(form: forms.Form) -> dict[str, str]:
    """Return the setup form's fields, updated for the button that was just pressed.

    The button picks a horse, a suggestion, a kind of game or a regular player's name.
    """
    fields = forms.with_allowed_horses(form)
    fields |= _suggested(fields)
    fields |= _rules_of_new_kind(fields)
    if regular := fields.get("regular"):
        empty = [box for box in NAME_BOXES if box not in names(fields)]
        if empty and not has_name(fields, regular):
            fields[f"player_{empty[0]}"] = regular
    return fields


def _suggested(form: forms.Form) -> dict[str, str]:
    """Return the fields that change when the banker takes one of the form's suggestions.

    "Make it quicker" sets a rising ante. That is cleared if the format is no longer elimination.
    """
    field = form.get("suggestion") or form.get("suggestion_on_its_way", "")
    changes = {field: _SUGGESTED[field]} if field in _SUGGESTED else {}
    rising = {**form, **changes}.get("ante_rises_every")
    was_quickened = field == "ante_rises_every" or form.get("quickened")
    if not (was_quickened and rising == _SUGGESTED["ante_rises_every"]):
        return changes | {"quickened": ""}
    if form.get("format") == "elimination":
        return changes | {"quickened": "yes"}
    return changes | {"quickened": "", "ante_rises_every": "0"}


def _rules_of_new_kind(form: forms.Form) -> dict[str, str]:
    """Return the fields that a newly chosen kind of game sets, except any the banker has edited."""
    old, new = form.get("was.kind", ""), form.get("kind", "")
    if new not in presets.PRESETS or new == old:
        return {}
    stack = forms.whole(form.get("starting_chips", str(DEFAULTS["starting_chips"])))
    changes = presets.switch(old, new, stack, forms.horses(form, USUAL_HORSES))
    typed = [field for field in forms.edited(form) if f"was.{field}" in form]
    return forms.as_fields({field: value for field, value in changes.items() if field not in typed})


def names(form: forms.Form) -> dict[int, str]:
    """Map the number of each filled-in name box on the setup form to the name in it."""
    return {box: name for box in NAME_BOXES if (name := tidy(form.get(f"player_{box}", "")))}


def has_name(form: forms.Form, name: str) -> bool:
    return any(same_name(name, seated) for seated in names(form).values())


def first_dealer(form: forms.Form) -> int | None:
    """Return the number of the first dealer's box: the one chosen, or else the first filled in."""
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
    """Return a setup with the form's rules and made-up players, or raise `Malformed`."""
    return _read_setup(form, _STAND_IN_PLAYERS, dealer=1)


def read(form: forms.Form) -> Setup:
    """Return the whole setup, or raise `Malformed` with each problem under its field's name."""
    typed = names(form)
    boxes, dealer = list(typed), first_dealer(form)
    # Empty boxes are skipped, so a player's id need not be the number of their box.
    dealer_id = boxes.index(dealer) + 1 if dealer else 1
    try:
        setup = _read_setup(form, list(typed.values()), dealer_id)
    except Malformed as refusal:
        box_of = {f"players.{index}": f"player_{box}" for index, box in enumerate(boxes)}
        renamed = {box_of.get(path, path): text for path, text in refusal.problems.items()}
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
    # The chip's value is read apart, but all the problems are listed together.
    problems: dict[str, str] = {}
    try:
        data |= forms.chip_value(form)
    except Malformed as refusal:
        data["chip_value"], problems = 0, dict(refusal.problems)
    try:
        setup = parse_new_setup(data)
    except Malformed as refusal:
        raise Malformed(refusal.problems | problems) from None
    if problems:
        raise Malformed(problems)
    return setup
