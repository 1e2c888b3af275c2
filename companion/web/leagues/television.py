"""A league's live page: every table under way, on one television and one stream."""

import hashlib
from typing import NamedTuple

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from companion.leagues.members import Members
from companion.leagues.standings import Standings, in_year, standings_of
from companion.leagues.store import NoSuchLeague
from companion.leagues.types import League, LeagueGame
from companion.rules.standings import standings
from companion.taps.game import Game
from companion.web import forms, live, qr
from companion.web.access.guard import open_to_all
from companion.web.channels import EVERY_GAME
from companion.web.leagues.lookup import find_league
from companion.web.overview import overview_of
from companion.web.services import find_game, services

blueprint = Blueprint("television", __name__, url_prefix="/leagues/<code>/live")

_LINES_SHOWN = 12
_LATEST_SHOWN = 8
_GONE = live.LiveView("gone", "leagues/_gone.html", dict)


class Room(NamedTuple):
    league: League
    year: int | None
    games: list[Game]
    latest: list[LeagueGame]
    """The last games that count, newest first."""
    standings: Standings


@blueprint.get("")
@open_to_all
def page(code: str) -> ResponseReturnValue:
    room = _room(code, forms.year(request.args))
    invitation = qr.invitation(f"/leagues/{room.league.code}")
    return _live_view(room).page("leagues/television.html", invitation=invitation)


@blueprint.get("/stream")
@open_to_all
def stream(code: str) -> ResponseReturnValue:
    subject = find_league(code).code, forms.year(request.args)

    def load() -> Room | None:
        try:
            return _room(*subject)
        except NoSuchLeague:
            return None

    return live.stream(EVERY_GAME, subject, load, lambda room: _live_view(room) if room else _GONE)


def _room(code: str, year: int | None) -> Room:
    league, leagues = find_league(code), services().leagues
    games = leagues.games(league)
    latest = [game for game in games if game.summary.counts][-_LATEST_SHOWN:]
    waits = services().games.still_waits
    face_up = [game for game in latest if waits(game.code, game.summary.undecided_since)]
    playing = [
        find_game(each.code) for each in games if not each.summary.results or each in face_up
    ]
    table = standings_of(Members(in_year(games, year), leagues.aliases(league)))
    return Room(league, year, playing, latest[::-1], table)


def _live_view(room: Room) -> live.LiveView:
    league, year, games, latest, table = room
    rows = table.rows[:_LINES_SHOWN]
    shown = (
        (league.name, table.games, len(table.rows)),
        [(game.code, game.revision) for game in games],
        [(game.code, game.summary.title, game.summary.results) for game in latest],
        [(row.member.name, row.won, row.net) for row in rows],
    )

    def context() -> dict[str, object]:
        return {
            "league": league,
            "year": year,
            "tables": [(game, overview_of(game), standings(game.table)) for game in games],
            "latest": latest,
            "games_counted": table.games,
            "lines": rows,
            "more": len(table.rows) - len(rows),
        }

    # Tables come and go, so there is no number that only rises.
    revision = "room-" + hashlib.sha256(repr(shown).encode()).hexdigest()[:16]
    return live.LiveView(revision, "leagues/_television.html", context, (league.code, year))
