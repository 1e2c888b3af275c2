"""What anyone with a league's code may see."""

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.leagues import league_table, rulings
from companion.leagues.season import season_of
from companion.results.exports import file_name
from companion.web import forms, qr
from companion.web.access.guard import is_banker, open_to_all
from companion.web.pages import download, paged
from companion.web.services import find_league, roll_of, services

blueprint = Blueprint("league", __name__, url_prefix="/leagues/<code>")

_NIGHTS_A_PAGE = 12


@blueprint.get("")
@open_to_all
def table(code: str) -> ResponseReturnValue:
    league, year = find_league(code), forms.year(request.args)
    roll = roll_of(league)
    fixtures = league_table.in_year(roll.fixtures, year)
    return render_template(
        "leagues/table.html",
        league=league,
        still_waits=services().games.still_waits,
        banker=is_banker(),
        year=year,
        years=league_table.years_of(roll.fixtures),
        table=league_table.table_of(roll, fixtures),
        nights=paged(fixtures[::-1], _NIGHTS_A_PAGE),
        invitation=qr.invitation(f"/leagues/{league.code}"),
    )


@blueprint.get("/standings.csv")
@open_to_all
def spreadsheet(code: str) -> ResponseReturnValue:
    league, year = find_league(code), forms.year(request.args)
    roll = roll_of(league)
    standings = league_table.table_of(roll, league_table.in_year(roll.fixtures, year))
    name = file_name(league.name, f"league {year or ''}", "csv")
    return download(name, "text/csv", league_table.league_csv(standings))


@blueprint.get("/members/<member>")
@open_to_all
def member(code: str, member: str) -> ResponseReturnValue:
    league, year = find_league(code), forms.year(request.args)
    roll = roll_of(league)
    who = roll.get(member) or abort(404)
    if who.id != member:
        return redirect(url_for(".member", code=league.code, member=who.id, year=year))
    fixtures = league_table.in_year(roll.fixtures, year)
    lines = league_table.table_of(roll, fixtures).lines
    season, banker = season_of(who, fixtures), is_banker()
    return render_template(
        "leagues/member.html",
        league=league,
        still_waits=services().games.still_waits,
        banker=banker,
        year=year,
        years=league_table.years_of(each.fixture for each in who.appearances),
        member=who,
        line=next((line for line in lines if line.member is who), None),
        out_of=len(lines),
        season=season,
        nights=paged(season.nights[::-1] if season else [], _NIGHTS_A_PAGE),
        strangers=rulings.strangers_to(roll, who) if banker else [],
    )
