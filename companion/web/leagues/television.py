"""A league's live page: tonight's tables and standings, on one television and one stream."""

import hashlib
from functools import lru_cache
from itertools import groupby
from time import monotonic
from typing import NamedTuple

from flask.typing import ResponseReturnValue

from companion.evening.standings import Standings, standings_of
from companion.game.game import Game
from companion.leagues import wording
from companion.leagues.periods import Period
from companion.leagues.store import NoSuchLeague
from companion.leagues.types import League
from companion.results.prizes import Entrant
from companion.rules.standings import Standing, did_not_play, standings
from companion.storage.dates import date_of_evening, now
from companion.web.access.guard import open_to_all
from companion.web.common import qr
from companion.web.common.services import find_game, services
from companion.web.leagues.blueprint import blueprint
from companion.web.leagues.lookup import find_league, roster_among, tables_in_play
from companion.web.live import streams
from companion.web.live.channels import EVERY_GAME
from companion.web.live.updates import channels
from companion.web.table.overview import Overview, overview_of

_MOST_TABLES_SHOWN_WHOLE = 4
_LEADERS_SHOWN = 3
_MOST_ROWS = 32
_MOST_ON_A_STEP = 6
_SECONDS_BETWEEN_LOOKS = 300
_GONE = streams.LiveView("gone", "leagues/_gone.html", dict)


class Room(NamedTuple):
    """Tonight or, if no table is playing, the last evening on which a game counted."""

    league: League
    games: list[Game]
    """Those that are being played."""
    period: Period
    standings: Standings
    members: list[str]
    """The names of all who have a seat that evening."""


class TableView(NamedTuple):
    game: Game
    overview: Overview
    players: list[Standing]
    """Best first."""
    has_leader: bool


@blueprint.get("/leagues/<code>/live")
@open_to_all
def television(code: str) -> ResponseReturnValue:
    room = _room(find_league(code))
    invitation = qr.invitation(f"/leagues/{room.league.code}")
    return _live_view(room).page("leagues/television.html", invitation=invitation)


@blueprint.get("/leagues/<code>/live/stream")
@open_to_all
def television_stream(code: str) -> ResponseReturnValue:
    code = find_league(code).code

    @lru_cache(maxsize=1)
    def load_once_for(_changes: int, _time_slot: float) -> Room | None:
        try:
            return _room(find_league(code))
        except NoSuchLeague:
            return None

    def load() -> Room | None:
        """Read the league after a change, and otherwise only often enough to notice time passing.

        Finding tonight's tables looks at every game in the league, which an idle screen need not.
        """
        changes = channels().named(EVERY_GAME).generation
        return load_once_for(changes, monotonic() // _SECONDS_BETWEEN_LOOKS)

    return streams.stream(
        EVERY_GAME, code, load, lambda found: _live_view(found) if found else _GONE
    )


def _room(league: League) -> Room:
    leagues = services().leagues
    tables = tables_in_play(league)
    games = [find_game(table.code) for table in tables]
    period, roster = Period(league.season_starts), roster_among(league, [])
    for day in [tables[-1].date] if tables else leagues.dates(league):
        evening = leagues.games(league, on=day)
        if games or any(game.counts for game in evening):
            period, roster = period._replace(date=day), roster_among(league, evening)
            break
    members = [member.name for member in roster.members]
    return Room(league, games, period, standings_of(roster, league.rank_by), members)


def _live_view(room: Room) -> streams.LiveView:
    league, games, period, table, members = room
    is_tonight = period.date and period.date >= date_of_evening(now())
    entrants = wording.entrants(table)

    def context() -> dict[str, object]:
        whole = len(games) <= _MOST_TABLES_SHOWN_WHOLE
        return {
            "league": league,
            "period": period,
            "tables": [_table_view(game, whole) for game in games],
            "is_tonight": is_tonight,
            "members": members,
            "standings": table,
            "rows": table.rows[:_MOST_ROWS],
            "podium": _podium(entrants),
        }

    # Tables come and go, so no number rises with every change. A hash of what is shown serves.
    revisions = [(game.code, game.revision) for game in games]
    shown = league, revisions, period, is_tonight, members, table.games, entrants
    revision = "room-" + hashlib.sha256(repr(shown).encode()).hexdigest()[:16]
    return streams.LiveView(revision, "leagues/_television.html", context, league.code)


def _podium(entrants: list[Entrant]) -> list[Entrant]:
    """Return the entrants. Where a step cannot hold all who share it, the last are counted."""
    podium = []
    for place, group in groupby(entrants, key=lambda entrant: entrant.place):
        step = list(group)
        if len(step) > _MOST_ON_A_STEP:
            others = step[_MOST_ON_A_STEP - 1 :]
            step[-len(others) :] = [Entrant(place, f"{len(others)} others", step[0].score)]
        podium += step
    return podium


def _table_view(game: Game, whole: bool) -> TableView:
    table = game.table
    rows = [row for row in standings(table) if not did_not_play(table, row)]
    seated = [row for row in rows if row.player in table.seated]
    has_leader = len({row.place for row in seated}) > 1
    players = seated if whole else seated[:_LEADERS_SHOWN]
    return TableView(game, overview_of(game), players, has_leader)
