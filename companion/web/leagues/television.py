"""A league's live page: every table under way, on one television and one stream."""

import hashlib
from functools import lru_cache
from typing import NamedTuple

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from companion.leagues import league_table
from companion.leagues.league_table import LeagueTable
from companion.leagues.members import Roll
from companion.leagues.store import NoSuchLeague
from companion.leagues.types import Fixture, League, Merger
from companion.rules.standings import standings
from companion.storage.types import Game
from companion.web import forms, live, qr
from companion.web.access.guard import open_to_all
from companion.web.channels import EVERY_GAME
from companion.web.overview import overview_of
from companion.web.services import find_game, find_league, services

blueprint = Blueprint("television", __name__, url_prefix="/leagues/<code>/live")

_LINES_SHOWN = 12
_LATEST_SHOWN = 8
_GONE = live.LiveView("gone", "leagues/_gone.html", dict)


class Room(NamedTuple):
    league: League
    year: int | None
    games: list[Game]
    latest: tuple[Fixture, ...]
    """The last nights that count, newest first."""
    table: LeagueTable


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
    fixtures = leagues.fixtures(league)
    counted = tuple(each for each in fixtures if each.summary.counts)
    latest = counted[-_LATEST_SHOWN:]
    waits = services().games.still_waits
    face_up = [each for each in latest if waits(each.code, each.summary.undecided_since)]
    games = [find_game(e.code) for e in fixtures if not e.summary.results or e in face_up]
    return Room(league, year, games, latest[::-1], _table(counted, leagues.mergers(league), year))


@lru_cache(maxsize=4)
def _table(
    nights: tuple[Fixture, ...], mergers: tuple[Merger, ...], year: int | None
) -> LeagueTable:
    """Remembered, since a tap at a table that is still playing cannot change it."""
    roll = Roll(list(nights), mergers)
    return league_table.table_of(roll, league_table.in_year(roll.fixtures, year))


def _live_view(room: Room) -> live.LiveView:
    league, year, games, latest, table = room
    lines = table.lines[:_LINES_SHOWN]
    shown = (
        (league.name, table.nights, len(table.lines)),
        [(game.code, game.revision) for game in games],
        [(night.code, night.summary.title, night.summary.results) for night in latest],
        [(line.name, line.member.note, line.won, line.net) for line in lines],
    )

    def context() -> dict[str, object]:
        return {
            "league": league,
            "year": year,
            "tables": [(game, overview_of(game), standings(game.table)) for game in games],
            "latest": latest,
            "nights": table.nights,
            "lines": lines,
            "more": len(table.lines) - len(lines),
        }

    # Tables come and go, so there is no number that only rises.
    revision = "room-" + hashlib.sha256(repr(shown).encode()).hexdigest()[:16]
    return live.LiveView(revision, "leagues/_television.html", context, (league.code, year))
