"""The banker's forms for who is who: merge two members, rename one, or move one of their games."""

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.evening.aliases import Alias
from companion.evening.people import Member, Roster, id_of
from companion.leagues import alias_changes
from companion.leagues.alias_changes import AliasChange, NameTaken
from companion.leagues.types import League, parse_member_name
from companion.rules.errors import Refusal
from companion.web.common.services import services
from companion.web.common.templating import with_names
from companion.web.leagues.blueprint import blueprint
from companion.web.leagues.lookup import find_league, roster_of
from companion.wording import words
from companion.wording.sentence import named, say


@blueprint.get("/leagues/<code>/members/<member_id>/name")
def edit_member(code: str, member_id: str) -> ResponseReturnValue:
    return _edit_page(*_find_member(code, member_id))


@blueprint.post("/leagues/<code>/members/<member_id>/name")
def rename_member(code: str, member_id: str) -> ResponseReturnValue:
    league, roster, member = _find_member(code, member_id)
    try:
        name = parse_member_name(request.form.get("name", ""))
        change = alias_changes.rename(roster, member, name)
        _store(league, change, say("{} is now called {}.", named(member.name), named(name)))
    except Refusal as refusal:
        return _edit_page(league, roster, member, refusal), 422
    return _to_member(league, name)


@blueprint.post("/leagues/<code>/members/<member_id>/merge")
def merge_members(code: str, member_id: str) -> ResponseReturnValue:
    league, roster, member = _find_member(code, member_id)
    try:
        other = roster.with_id(request.form.get("other", ""))
        if other is None:
            raise Refusal("Choose one of the league’s members.", "other")
        kept, merged = (other, member) if request.form.get("keep") == "other" else (member, other)
        change = alias_changes.merge(roster, merged, into=kept)
        both = words.name_list([kept.name, merged.name])
        _store(league, change, say("{} are now one member.", both))
    except Refusal as refusal:
        return _edit_page(league, roster, member, refusal), 422
    return _to_member(league, kept.name)


@blueprint.route("/leagues/<code>/members/<member_id>/games/<game>", methods=["GET", "POST"])
def reassign_game(code: str, member_id: str, game: str) -> ResponseReturnValue:
    league, roster, member = _find_member(code, member_id)
    appearance = member.appearance_in(game)
    if appearance is None:
        raise Refusal(say("That game no longer counts for {} in this league.", named(member.name)))
    problems = {}
    if request.method == "POST":
        try:
            name = parse_member_name(request.form.get("name", ""))
            change = alias_changes.reassign(roster, appearance, name)
        except Refusal as refusal:
            problems = refusal.problems
        else:
            name = roster.aliases.follow(name)
            _store(league, change, say("That game now counts for {}.", named(name)))
            return _to_member(league, name)
    page = render_template(
        "leagues/reassign.html",
        league=league,
        member=member,
        appearance=appearance,
        absent=[other for other in roster.members if not other.appearance_in(game)],
        form=request.form,
        problems=problems,
    )
    return page, 422 if problems else 200


@blueprint.post("/leagues/<code>/aliases/take-back")
def take_alias_back(code: str) -> ResponseReturnValue:
    league = find_league(code)
    alias = Alias(*(request.form.get(field, "") for field in Alias._fields))
    services().leagues.change_aliases(league, AliasChange(delete=(alias,)))
    flash("That alias has been taken back.")
    return redirect(url_for("leagues.manage", code=league.code), 303)


def _find_member(code: str, member_id: str) -> tuple[League, Roster, Member]:
    league = find_league(code)
    roster = roster_of(league)
    if member := roster.with_id(member_id):
        return league, roster, member
    raise Refusal("That member is no longer in this league.")


def _edit_page(
    league: League, roster: Roster, member: Member, refusal: Refusal | None = None
) -> str:
    """Render the forms to rename and merge a member.

    If a rename was refused because another member has the name, the page offers to merge the two.
    """
    could_merge = [
        each for each in roster.members if not (each is member or member.games_with(each))
    ]
    offered = None
    if isinstance(refusal, NameTaken) and refusal.owner in could_merge:
        offered = refusal.owner
    return render_template(
        "leagues/edit_member.html",
        league=league,
        member=member,
        could_merge=could_merge,
        offered=offered,
        form={"name": member.name, "keep": "this", **request.form},
        problems=refusal.problems if refusal else {},
    )


def _store(league: League, change: AliasChange, news: str) -> None:
    services().leagues.change_aliases(league, change)
    if change.add:
        flash(with_names(say("{} “Manage” can take that back.", news)))
    elif change.delete:
        flash(with_names(news))


def _to_member(league: League, name: str) -> ResponseReturnValue:
    return redirect(url_for("leagues.member_page", code=league.code, member_id=id_of(name)), 303)
