"""What anyone with a league's code may see."""

from flask import redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from companion.evening.people import Roster
from companion.evening.standings import standings_of
from companion.leagues import exports, periods
from companion.leagues.member_stats import stats_of
from companion.leagues.periods import Period
from companion.leagues.types import League
from companion.web.access.guard import is_banker, open_to_all
from companion.web.common import qr
from companion.web.common.paging import paged
from companion.web.common.replies import download
from companion.web.common.services import services
from companion.web.leagues.blueprint import blueprint
from companion.web.leagues.lookup import find_league, period_asked, roster_among, roster_of

_GAMES_PER_PAGE = 12


@blueprint.get("/leagues/<code>")
@open_to_all
def table(code: str) -> ResponseReturnValue:
    league = find_league(code)
    period, games = period_asked(league), services().leagues.games(league)
    roster = roster_among(league, period.games_in(games))
    standings = standings_of(roster, league.rank_by)
    return render_template(
        "leagues/table.html",
        league=league,
        banker=is_banker(),
        period=period,
        choices=periods.choices(period, games),
        standings=standings,
        roster=roster,
        games=paged(roster.games[::-1], _GAMES_PER_PAGE),
        invitation=qr.invitation(f"/leagues/{league.code}"),
        picture=exports.picture(league, period, standings) if standings.rows else None,
        chat_text=exports.chat_text(league, period, standings) if standings.rows else "",
    )


@blueprint.get("/leagues/<code>/standings.csv")
@open_to_all
def standings_file(code: str) -> ResponseReturnValue:
    league = find_league(code)
    period = period_asked(league)
    content = exports.standings_csv(standings_of(_roster_in(league, period), league.rank_by))
    return download(exports.named(league, period, "league", "csv"), "text/csv", content)


@blueprint.get("/leagues/<code>/games.csv")
@open_to_all
def games_file(code: str) -> ResponseReturnValue:
    league = find_league(code)
    period = period_asked(league)
    content = exports.games_csv(_roster_in(league, period))
    return download(exports.named(league, period, "games", "csv"), "text/csv", content)


@blueprint.get("/leagues/<code>/members/<member_id>")
@open_to_all
def member_page(code: str, member_id: str) -> ResponseReturnValue:
    league = find_league(code)
    period, all_time = period_asked(league), roster_of(league)
    member = all_time.with_id(member_id)
    if member is None:
        return redirect(url_for(".table", code=league.code, **period.query))
    if member.id != member_id:
        return redirect(
            url_for(".member_page", code=league.code, member_id=member.id, **period.query)
        )
    games = period.games_in(all_time.games)
    roster = all_time if len(games) == len(all_time.games) else roster_among(league, games)
    standings = standings_of(roster, league.rank_by)
    row = next((row for row in standings.rows if row.member.id == member_id), None)
    stats = stats_of(row.member) if row else None
    return render_template(
        "leagues/member.html",
        league=league,
        banker=is_banker(),
        period=period,
        choices=periods.choices(period, (appearance.game for appearance in member.appearances)),
        member=member,
        standings=standings,
        row=row,
        stats=stats,
        games=paged(row.member.played[::-1] if row else [], _GAMES_PER_PAGE),
    )


def _roster_in(league: League, period: Period) -> Roster:
    return roster_among(league, period.games_in(services().leagues.games(league)))
