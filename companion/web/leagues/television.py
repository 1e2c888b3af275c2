"""A league's live page: tonight's tables and standings, on one television and one stream."""

import hashlib
from collections import Counter
from functools import lru_cache
from time import monotonic
from typing import NamedTuple

from flask.typing import ResponseReturnValue

from companion.game.game import Game
from companion.leagues import wording
from companion.leagues.members import Roster
from companion.leagues.periods import Period
from companion.leagues.standings import Standings, standings_of
from companion.leagues.store import NoSuchLeague
from companion.leagues.types import League
from companion.results.prizes import Entrant
from companion.rules.standings import Standing, did_not_play, standings
from companion.web.access.guard import open_to_all
from companion.web.common import qr
from companion.web.common.services import find_game, services
from companion.web.leagues.blueprint import blueprint
from companion.web.leagues.lookup import find_league, tables_in_play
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


class TableView(NamedTuple):
    game: Game
    overview: Overview
    players: list[Standing]
    """Best first."""
    has_leader: bool


@blueprint.get("/leagues/<code>/live")
@open_to_all
def television(code: str) -> ResponseReturnValue:
    evening = _room(find_league(code))
    invitation = qr.invitation(f"/leagues/{evening.league.code}")
    return _live_view(evening).page("leagues/television.html", invitation=invitation)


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
    aliases = leagues.aliases(league)
    for day in [tables[-1].date] if tables else leagues.dates(league):
        table = standings_of(Roster(leagues.games(league, on=day), aliases), league.rank_by)
        if games or table.rows:
            return Room(league, games, Period(league.season_starts, date=day), table)
    nobody = standings_of(Roster([], aliases), league.rank_by)
    return Room(league, [], Period(league.season_starts), nobody)


def _live_view(evening: Room) -> streams.LiveView:
    league, games, period, table = evening
    entrants = wording.entrants(table)

    def context() -> dict[str, object]:
        whole = len(games) <= _MOST_TABLES_SHOWN_WHOLE
        return {
            "league": league,
            "period": period,
            "tables": [_table_view(game, whole) for game in games],
            "standings": table,
            "rows": table.rows[:_MOST_ROWS],
            "podium": _podium(entrants),
        }

    # Tables come and go, so no number rises with every change. A hash of what is shown serves.
    shown = league, [(game.code, game.revision) for game in games], period, table.games, entrants
    revision = "room-" + hashlib.sha256(repr(shown).encode()).hexdigest()[:16]
    return streams.LiveView(revision, "leagues/_television.html", context, league.code)


def _podium(entrants: list[Entrant]) -> list[Entrant]:
    """Leave out any place that is shared by more members than a step can hold."""
    sharing = Counter(entrant.place for entrant in entrants)
    return [entrant for entrant in entrants if sharing[entrant.place] <= _MOST_ON_A_STEP]


def _table_view(game: Game, whole: bool) -> TableView:
    table = game.table
    rows = [row for row in standings(table) if not did_not_play(table, row)]
    seated = [row for row in rows if row.player in table.seated]
    has_leader = len({row.place for row in seated}) > 1
    players = seated if whole else seated[:_LEADERS_SHOWN]
    return TableView(game, overview_of(game), players, has_leader)
