"""What anyone with a league's code may see."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.leagues.member_stats import stats_of
from companion.leagues.members import Members
from companion.leagues.standings import in_year, standings_csv, standings_of, years_of
from companion.results.exports import file_name
from companion.web import forms, qr
from companion.web.access.guard import is_banker, open_to_all
from companion.web.leagues.lookup import find_league, members_of
from companion.web.pages import download, paged
from companion.web.services import services

blueprint = Blueprint("league", __name__, url_prefix="/leagues/<code>")

_GAMES_A_PAGE = 12


@blueprint.get("")
@open_to_all
def table(code: str) -> ResponseReturnValue:
    league, year = find_league(code), forms.year(request.args)
    games = services().leagues.games(league)
    members = Members(in_year(games, year), services().leagues.aliases(league))
    return render_template(
        "leagues/table.html",
        league=league,
        still_waits=services().games.still_waits,
        banker=is_banker(),
        year=year,
        years=years_of(games),
        standings=standings_of(members),
        games=paged(members.games[::-1], _GAMES_A_PAGE),
        invitation=qr.invitation(f"/leagues/{league.code}"),
    )


@blueprint.get("/standings.csv")
@open_to_all
def spreadsheet(code: str) -> ResponseReturnValue:
    league, year = find_league(code), forms.year(request.args)
    leagues = services().leagues
    members = Members(in_year(leagues.games(league), year), leagues.aliases(league))
    name = file_name(league.name, f"league {year or ''}", "csv")
    return download(name, "text/csv", standings_csv(standings_of(members)))


@blueprint.get("/members/<member_id>")
@open_to_all
def member(code: str, member_id: str) -> ResponseReturnValue:
    league, year = find_league(code), forms.year(request.args)
    all_time = members_of(league)
    member = all_time.with_id(member_id)
    if member is None:
        return redirect(url_for(".table", code=league.code, year=year))
    if member.id != member_id:
        return redirect(url_for(".member", code=league.code, member_id=member.id, year=year))
    members = Members(in_year(all_time.games, year), all_time.aliases) if year else all_time
    rows = standings_of(members).rows
    row = next((row for row in rows if row.member.id == member_id), None)
    stats = stats_of(row.member) if row else None
    return render_template(
        "leagues/member.html",
        league=league,
        still_waits=services().games.still_waits,
        banker=is_banker(),
        year=year,
        years=years_of(seat.game for seat in member.seats),
        member=member,
        row=row,
        out_of=len(rows),
        stats=stats,
        games=paged(stats.games[::-1] if stats else [], _GAMES_A_PAGE),
    )
