"""What anyone with a league's code may see."""

from flask import redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from companion.leagues import exports, periods, wording
from companion.leagues.member_stats import stats_of
from companion.leagues.members import Roster
from companion.leagues.periods import Period
from companion.leagues.standings import Standings, standings_of
from companion.leagues.types import League
from companion.web.access.guard import is_banker, open_to_all
from companion.web.common import qr
from companion.web.common.paging import paged
from companion.web.common.replies import download
from companion.web.common.services import services
from companion.web.leagues.blueprint import blueprint
from companion.web.leagues.lookup import (
    find_league,
    period_asked,
    roster_of,
    tables_in_play,
)

_GAMES_PER_PAGE = 12


@blueprint.get("/leagues/<code>")
@open_to_all
def table(code: str) -> ResponseReturnValue:
    league = find_league(code)
    period, games = period_asked(league), services().leagues.games(league)
    roster = Roster(period.games_in(games), services().leagues.aliases(league))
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
        **_to_take_home(league, period, standings),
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
    roster = all_time if len(games) == len(all_time.games) else Roster(games, all_time.aliases)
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
        games=paged(stats.games[::-1] if stats else [], _GAMES_PER_PAGE),
    )


def _roster_in(league: League, period: Period) -> Roster:
    leagues = services().leagues
    return Roster(period.games_in(leagues.games(league)), leagues.aliases(league))


def _to_take_home(league: League, period: Period, standings: Standings) -> dict[str, object]:
    """Return the headline, the picture and the chat text. An empty table has none."""
    if not standings.rows:
        return {"headline": None}
    still_playing = period.date and period.games_in(tables_in_play(league))
    headline = wording.headline(standings, period, is_over=not still_playing)
    return {
        "headline": headline,
        "picture": exports.picture(league, period, standings, headline),
        "chat_text": exports.chat_text(league, period, standings, headline),
    }
