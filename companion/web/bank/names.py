"""Saying who is who in an evening: renaming a player, and fixing a name afterwards."""

from functools import partial

from flask import flash, get_template_attribute, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.evening import alias_rows, names
from companion.evening.aliases import Alias
from companion.evening.evening import Evening, Sitting
from companion.game.game import Game
from companion.rules.errors import Refusal
from companion.rules.fields import tidy
from companion.rules.names import name_key
from companion.taps.actions import Action, InvalidForm, from_form
from companion.web.bank.blueprint import blueprint
from companion.web.bank.players import find_player
from companion.web.bank.sheets import ask
from companion.web.common.services import evening_of, find_game, services
from companion.web.leagues import lineup
from companion.web.leagues.lookup import names_in
from companion.web.live.updates import announce_evening, wake_televisions
from companion.wording.sentence import named, say
from companion.wording.words import same_person_question


@blueprint.route("/players/<int:player>/rename", methods=["GET", "POST"])
def rename(code: str, player: int) -> ResponseReturnValue:
    """Rename a player. If the new name may mean a different person, ask the banker."""
    game, who = find_player(code, player)
    evening, name = evening_of(game), tidy(request.form.get("name", ""))
    sitting = evening.sitting(game.code, player)
    in_doubt = sitting is not None and names.is_in_doubt(evening, sitting, name)
    if "buttons" in request.args:
        return str(get_template_attribute("bank/sheets/_rename.html", "buttons")(who, in_doubt))
    action = from_form({"type": "rename", "player": player, "name": name})
    action = name_taken(evening, game, name, besides=player) or action
    aliases = []
    if sitting and in_doubt and action.type == "rename":
        aliases = _aliases_for_answer(evening, game, sitting, name)
        if not aliases:
            action = InvalidForm(problems={"": same_person_question(name, who.name)})
    return ask(
        game,
        "rename",
        action,
        {"name": who.name},
        partial(alias_rows.change, add=aliases),
        player=who,
        in_doubt=in_doubt,
        in_a_league=services().leagues.of(game) is not None,
    )


def name_taken(
    evening: Evening, game: Game, name: str, besides: int | None = None
) -> Action | None:
    """Return the form with an error if the name is an alias of another player at this table."""
    others = [player.name for player in game.table.players if player.id != besides]
    if owner := names.owner_at_table(evening, game.code, name, others):
        sentence = "Tonight {} and {} are the same person. If they are not, take that back first."
        return InvalidForm(problems={"same_person": say(sentence, named(name), named(owner))})
    return None


@blueprint.route("/names", methods=["GET", "POST"])
def fix_a_name(code: str) -> ResponseReturnValue:
    """Show the evening's aliases, and handle the form that merges two names into one person."""
    game = find_game(code)
    evening = evening_of(game)
    if request.method != "POST":
        return _names_page(game, evening)
    wrong, right = request.form.get("wrong", ""), request.form.get("right", "")
    try:
        _check_could_be_one(evening, wrong, right)
    except Refusal as refusal:
        return _names_page(game, evening, refusal), 422
    services().evenings.change_aliases(add=names.renamed(evening, wrong, evening.people[right]))
    was, now = named(evening.people[wrong]), named(evening.people[right])
    return _changed(game, say("{} and {} are now one person.", was, now))


@blueprint.post("/names/take-back")
def take_name_back(code: str) -> ResponseReturnValue:
    game, asked = find_game(code), (request.form.get("name", ""), request.form.get("member", ""))
    aliases = _aliases_by_names(evening_of(game)).get(asked, [])
    services().evenings.change_aliases(take_back=aliases)
    return _changed(game, "That has been taken back.")


def _aliases_for_answer(evening: Evening, game: Game, sitting: Sitting, name: str) -> list[Alias]:
    """Return the aliases to store for the answer to "Same person?", or [] if it is unanswered."""
    answer = request.form.get("same")
    if answer != "yes":
        return names.somebody_else(name, game.code) if answer == "no" else []
    league = services().leagues.of(game)
    regulars = lineup.played_on_other_dates(names_in(league), game.date) if league else set()
    return names.same_person(evening, sitting.person, name, game.code, sitting.person in regulars)


def _check_could_be_one(evening: Evening, wrong: str, right: str) -> None:
    for field, person in ("wrong", wrong), ("right", right):
        if person not in evening.people:
            raise Refusal("Choose somebody from this evening.", field)
    if wrong == right:
        raise Refusal("Choose two different names.", "right")
    if shared := names.game_shared_by(evening, wrong, right):
        both = (named(evening.people[person]) for person in (wrong, right))
        sentence = "{} and {} both sat in game {}, so they are two people."
        raise Refusal(say(sentence, *both, evening.numbers[shared]), "right")


def _aliases_by_names(evening: Evening) -> dict[tuple[str, str], list[Alias]]:
    """Return the evening's aliases, grouped by (name, member) whichever game they apply to."""
    grouped: dict[tuple[str, str], list[Alias]] = {}
    for alias in names.own_aliases(evening):
        grouped.setdefault((name_key(alias.name), name_key(alias.member)), []).append(alias)
    return grouped


def _names_page(game: Game, evening: Evening, refusal: Refusal | None = None) -> str:
    return render_template(
        "bank/names.html",
        game=game,
        people=evening.people,
        aliases=_aliases_by_names(evening),
        form=request.form,
        problems=refusal.problems if refusal else {},
    )


def _changed(game: Game, news: str) -> ResponseReturnValue:
    announce_evening(game.code)
    wake_televisions()
    flash(news)
    return redirect(url_for(".fix_a_name", code=game.code), 303)
