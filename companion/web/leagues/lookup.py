"""What the leagues' views share: the league and period that an address asks for, and its games."""

from contextlib import suppress
from datetime import UTC, date, datetime, timedelta

from flask import request

from companion.leagues.members import Roster
from companion.leagues.periods import Period
from companion.leagues.types import League, LeagueGame
from companion.rules.errors import Malformed
from companion.web.common import forms
from companion.web.common.services import services

_AN_EVENING = timedelta(hours=12)


def find_league(code: str) -> League:
    return services().leagues.find(code)


def roster_of(league: League) -> Roster:
    return services().leagues.roster(league)


def period_asked(league: League) -> Period:
    """Return the period in the address. A date wins over a year."""
    typed = request.args.get("date", "").strip()
    if not typed:
        return Period(league.season_starts, year=forms.year(request.args))
    with suppress(ValueError):
        return Period(league.season_starts, date=date.fromisoformat(typed))
    raise Malformed({"date": "The date must be a year, a month and a day, such as 2026-12-26."})


def tables_in_play(league: League) -> list[LeagueGame]:
    """Return the league's games that had a move in the last twelve hours and are not decided."""
    recent = services().leagues.played_since(league, datetime.now(UTC) - _AN_EVENING)
    return [game for game in recent if not game.decided]
