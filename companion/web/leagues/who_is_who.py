"""Joining two members of a league, splitting a night off, and taking either back."""

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.leagues import rulings
from companion.leagues.members import Member, Roll
from companion.leagues.types import League
from companion.rules.errors import Refusal
from companion.web.services import find_league, roll_of, services
from companion.wording import words

blueprint = Blueprint("who_is_who", __name__, url_prefix="/leagues/<code>")

_WAY_BACK = "“Manage” can take that back."


@blueprint.post("/members/<member>/join")
def join(code: str, member: str) -> ResponseReturnValue:
    league = find_league(code)
    roll = roll_of(league)
    into, other = roll.get(member) or abort(404), _chosen(roll)
    if request.form.get("keep") == "other":
        into, other = other, into
    services().leagues.tie(league, *rulings.join(other, into))
    if other is not into:
        flash(f"{words.listed([into.name, other.name])} are now one member. {_WAY_BACK}")
    return _to_the_page_of(league, into)


@blueprint.post("/members/<member>/unjoin")
def unjoin(code: str, member: str) -> ResponseReturnValue:
    league = find_league(code)
    services().leagues.unmerge(league, member)
    flash("They are two members again.")
    return redirect(url_for("manage_league.manage", code=league.code), 303)


@blueprint.route("/nights/<game>/<int:player>", methods=["GET", "POST"])
def split(code: str, game: str, player: int) -> ResponseReturnValue:
    league = find_league(code)
    roll = roll_of(league)
    member, night = roll.in_game(game).get(player) or abort(404)
    if request.method != "POST":
        absent = [other for other in roll.members if game not in other.games]
        return render_template(
            "leagues/split.html", league=league, member=member, night=night, absent=absent
        )
    to = None if request.form.get("other") == "new" else _chosen(roll)
    ruling = rulings.split(member, night, to)
    services().leagues.tie(league, *ruling)
    if ruling.ties:
        flash(f"{words.date(night.fixture.started)} now counts for this member. {_WAY_BACK}")
    return _to_the_page_of(league, roll_of(league).in_game(game)[player][0])


@blueprint.post("/nights/<game>/<int:player>/unsplit")
def unsplit(code: str, game: str, player: int) -> ResponseReturnValue:
    league = find_league(code)
    _, night = roll_of(league).in_game(game).get(player) or abort(404)
    services().leagues.tie(league, *rulings.unsplit(night))
    flash(f"{words.date(night.fixture.started)} is back with the member who had it before.")
    return redirect(url_for("manage_league.manage", code=league.code), 303)


def _chosen(roll: Roll) -> Member:
    if member := roll.get(request.form.get("other", "")):
        return member
    raise Refusal("Choose one of the league’s members.", "other")


def _to_the_page_of(league: League, member: Member) -> ResponseReturnValue:
    return redirect(url_for("league.member", code=league.code, member=member.id), 303)
