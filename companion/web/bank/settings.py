"""The sheet that changes a game's settings after it has started."""

from flask import render_template, request
from flask.typing import ResponseReturnValue

from companion.rules import betting, offers
from companion.rules.changes import why_cannot_change
from companion.rules.errors import Malformed
from companion.rules.moves import Change
from companion.rules.table import Table
from companion.taps.actions import Action, InvalidForm, NoChange, from_form
from companion.web.bank.blueprint import blueprint
from companion.web.bank.sheets import ask
from companion.web.common import forms
from companion.web.common.services import find_game


@blueprint.route("/settings", methods=["GET", "POST"])
def settings_sheet(code: str) -> ResponseReturnValue:
    game = find_game(code)
    table = game.table
    was = forms.as_fields(_settings(table))
    return ask(
        game,
        "settings",
        _typed_change(table),
        was,
        was=was,
        fixed={field for field in _settings(table) if why_cannot_change(table, field)},
        dealers=offers.could_deal(table),
    )


@blueprint.get("/settings/horses")
def horse_picker(code: str) -> ResponseReturnValue:
    """Draw the horse picker again after a pick, showing a set of horses that is allowed."""
    form = forms.with_allowed_horses(request.args)
    context = {"game": find_game(code), "form": form, "problems": {}, "redrawn": True}
    return render_template("bank/sheets/_horses.html", **context)


def _typed_change(table: Table) -> Action:
    """Return a `Change` move holding only the settings that the banker has edited.

    Return `NoChange` if there are none, or `InvalidForm` if the form has errors.
    """
    now = _settings(table)
    fields = forms.as_fields(now) | forms.edited(forms.with_allowed_horses(request.form))
    try:
        wanted = {
            **forms.terms(fields, Change),
            **forms.chip_value(fields),
            "horses": forms.horses(fields, table.terms.horses),
        }
    except Malformed as refusal:
        return InvalidForm(problems=refusal.problems)
    changed = {name: wanted[name] for name, value in now.items() if wanted[name] != value}
    return from_form({"type": "change", **changed}) if changed else NoChange()


def _settings(table: Table) -> dict[str, object]:
    terms = table.terms.model_dump(mode="json", include=set(Change.model_fields))
    return terms | {"ante": table.ante, "dealer": betting.dealer(table) or ""}
