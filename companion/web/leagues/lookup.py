"""What the leagues' views share: the league and period that an address asks for, and its games."""

from collections import Counter
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta

from flask import request

from companion.evening.people import Roster, in_one_case
from companion.evening.scorecard import Scorecard
from companion.leagues.periods import Period
from companion.leagues.store import Leagues
from companion.leagues.types import League
from companion.rules.errors import Malformed
from companion.rules.names import name_key
from companion.web.common import forms
from companion.web.common.services import services
from companion.wording import words

_AN_EVENING = timedelta(hours=12)


def find_league(code: str) -> League:
    return services().leagues.find(code)


def roster_of(league: League) -> Roster:
    return services().leagues.roster(league)


def menu(leagues: Leagues) -> dict[League, str]:
    """Map each league to a note for its menu entry, which is empty unless leagues share a name."""
    notes = dict.fromkeys(leagues.all(), "")
    uses = Counter(name_key(league.name) for league in notes)
    for league in notes:
        if uses[name_key(league.name)] > 1:
            dates = [game.date for game in leagues.games(league) if game.counts]
            latest = f", to {words.date(dates[-1])}" if dates else ""
            notes[league] = words.counted(len(dates), "game") + latest
    return notes


def roster_among(league: League, games: list[Scorecard]) -> Roster:
    """Return a roster of just these games, with names spelt as they are in the whole league."""
    roster = Roster(games, services().leagues.aliases(league))
    if hasty := [member for member in roster.members if in_one_case(member.name)]:
        everyone = names_in(league)
        for member in hasty:
            member.name = (everyone.named(member.name) or member).name
    return roster


def names_in(league: League) -> Roster:
    return services().leagues.roster_of_names(league)


def period_asked(league: League) -> Period:
    """Return the period that `?date=` or else `?year=` asks for. With neither, it is all time."""
    typed = request.args.get("date", "").strip()
    if not typed:
        return Period(league.season_starts, year=forms.year(request.args))
    with suppress(ValueError):
        return Period(league.season_starts, date=date.fromisoformat(typed))
    raise Malformed({"date": "The date must be a year, a month and a day, such as 2026-12-26."})


def tables_in_play(league: League) -> list[Scorecard]:
    """Return the league's games that had a move in the last twelve hours and are not decided."""
    recent = services().leagues.played_since(league, datetime.now(UTC) - _AN_EVENING)
    return [game for game in recent if not game.decided]
