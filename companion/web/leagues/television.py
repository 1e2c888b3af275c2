"""A league's live page: tonight's tables and standings, on one television and one stream."""

import hashlib
from dataclasses import dataclass
from time import monotonic
from typing import NamedTuple

from flask.typing import ResponseReturnValue

from companion.evening.aliases import Aliases
from companion.evening.people import Roster
from companion.evening.standings import Standings, standings_of
from companion.game.game import Game
from companion.leagues import wording
from companion.leagues.periods import Period
from companion.leagues.store import NoSuchLeague
from companion.leagues.types import League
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
_SECONDS_BETWEEN_LOOKS = 300
_GONE = streams.LiveView("gone", "leagues/_gone.html", dict)


class Room(NamedTuple):
    """What a league's television shows: the evening in progress, or else the latest evening."""

    league: League
    games: list[Game]
    """The games that are being played."""
    period: Period
    standings: Standings
    members: list[str]
    """The names of everyone who plays in the evening that is shown."""


class TableView(NamedTuple):
    game: Game
    overview: Overview
    players: list[Standing]
    """The players to show, best first."""
    has_leader: bool


@dataclass
class _RoomReader:
    """Reads a league for one stream, after each change and otherwise every five minutes.

    Reading is slow, since it looks at every game in the league, so an idle screen does it rarely.
    """

    code: str
    room: Room | None = None
    changes_seen: int | None = None
    read_at: float = 0

    def read(self) -> Room | None:
        """Return what the league's television shows, or None if the league has been removed."""
        changes = channels().named(EVERY_GAME).generation
        if changes != self.changes_seen or monotonic() > self.read_at + _SECONDS_BETWEEN_LOOKS:
            try:
                self.room = _room(find_league(self.code))
            except NoSuchLeague:
                self.room = None
            self.changes_seen, self.read_at = changes, monotonic()
        return self.room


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
    return streams.stream(
        EVERY_GAME,
        code,
        _RoomReader(code).read,
        lambda found: _live_view(found) if found else _GONE,
    )


def _room(league: League) -> Room:
    """Return the tables in play and their evening's standings, or else the latest evening's."""
    leagues = services().leagues
    tables = tables_in_play(league)
    games = [find_game(table.code) for table in tables]
    period, roster = Period(league.season_starts), Roster([], Aliases())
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
            "entrants": entrants,
        }

    # Tables come and go, so no number rises with every change. A hash of what is shown serves.
    revisions = [(game.code, game.revision) for game in games]
    shown = league, revisions, period, is_tonight, members, table.games, entrants
    revision = "room-" + hashlib.sha256(repr(shown).encode()).hexdigest()[:16]
    return streams.LiveView(revision, "leagues/_television.html", context, league.code)


def _table_view(game: Game, whole: bool) -> TableView:
    """Return one table for the television. Unless `whole` is true, only its leaders are shown."""
    table = game.table
    rows = [row for row in standings(table) if not did_not_play(table, row)]
    seated = [row for row in rows if row.player in table.seated]
    has_leader = len({row.place for row in seated}) > 1
    players = seated if whole else seated[:_LEADERS_SHOWN]
    return TableView(game, overview_of(game), players, has_leader)
