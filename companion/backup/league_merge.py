"""Whole leagues out of one database and into another, inside the caller's transaction."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any, NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import Connection, select

from companion.leagues.store import enter_if_free, insert_league, insert_merger, mergers_in
from companion.leagues.types import TIES, LeagueRecord
from companion.rules import fields
from companion.storage.models import GameRow, LeagueNightRow, LeagueRow
from companion.storage.types import Record
from companion.wording import words

VERSION = 1

SavedLeagues = list[LeagueRecord]


class Report(NamedTuple):
    added: int
    changes: list[str]
    differences: list[str]


def export(connection: Connection) -> list[dict[str, Any]]:
    return [each.model_dump(mode="json", exclude_none=True) for each in read_out(connection)]


def parse(data: object, version: int, games: Iterable[tuple[Record, bool]]) -> SavedLeagues:
    return fields.parse(TypeAdapter(SavedLeagues).validate_python, data)


def merge(
    connection: Connection,
    leagues: SavedLeagues,
    codes_here: Mapping[str, str],
    added: Collection[str],
) -> Report:
    new = {codes_here[code] for code in added}
    leagues_added = sum(bring_in(connection, league, codes_here, new) for league in leagues)
    unlike = still_unlike(connection, leagues, codes_here)
    differences = [f"{words.isolated(name)} has other games or members there." for name in unlike]
    return Report(leagues_added, [], differences)


def read_out(connection: Connection) -> list[LeagueRecord]:
    leagues = select(LeagueRow.id, LeagueRow.code, LeagueRow.name).order_by(LeagueRow.id)
    nights = select(GameRow.code, LeagueNightRow.ties).join(LeagueNightRow).order_by(GameRow.code)
    records = []
    for league_id, code, name in connection.execute(leagues).all():
        rows = connection.execute(nights.where(LeagueNightRow.league_id == league_id))
        games = {game: dict(TIES.validate_json(ties)) for game, ties in rows}
        mergers = mergers_in(connection, league_id)
        records.append(LeagueRecord(code=code, name=name, games=games, mergers=mergers))
    return records


def bring_in(
    connection: Connection, record: LeagueRecord, here: Mapping[str, str], new: Collection[str]
) -> bool:
    """Add a league whose games are stored already, and say whether it was new.

    `here` maps the record's codes for games to their codes in this database, and `new` holds
    those of the latter that have just been added. A league that was here gains only such games,
    so an old backup undoes nothing that the banker has done since. No game leaves a league.
    """
    league_id = connection.scalar(select(LeagueRow.id).where(LeagueRow.code == record.code))
    is_new = league_id is None
    if league_id is None:
        league_id = insert_league(connection, record.code, record.name)
        for merger in {each.member: each for each in record.mergers}.values():
            insert_merger(connection, league_id, merger)
    for code, ties in record.games.items():
        if code in here and (is_new or here[code] in new):
            enter_if_free(connection, league_id, here[code], ties)
    return is_new


def still_unlike(
    connection: Connection, records: Iterable[LeagueRecord], here: Mapping[str, str]
) -> list[str]:
    """The names of those leagues here that lack a night, a join or a split of their record's."""
    ours = {league.code: league for league in read_out(connection)}
    return [
        ours[record.code].name
        for record in records
        if not set(record.mergers) <= set(ours[record.code].mergers)
        or any(ours[record.code].games.get(here.get(c, c)) != t for c, t in record.games.items())
    ]
