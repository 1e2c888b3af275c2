"""Every game and league out of one database, and into another that may hold some already."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, select

from companion import codes
from companion.backup import league_merge
from companion.leagues.types import LeagueRecord
from companion.rules.errors import Refusal
from companion.rules.log import GameLog
from companion.rules.setup import parse_setup
from companion.storage import rows
from companion.storage.games import Games
from companion.storage.models import GameRow
from companion.storage.types import Record, Summary


class SavedGame(NamedTuple):
    record: Record
    removed: bool
    successor: str | None


class Everything(NamedTuple):
    games: Sequence[SavedGame]
    leagues: Sequence[LeagueRecord]


class Merged(NamedTuple):
    codes: dict[str, str]
    """For each game that was brought, its code here."""
    added: list[str]
    """Like the next, under the codes that they were brought with."""
    lengthened: list[str]
    leagues_added: int
    leagues_unlike: list[str]
    """The names of leagues that were here, and still lack something that the backup has."""


class _Twin(NamedTuple):
    id: int
    code: str
    version: int


def read_out(games: Games) -> Everything:
    """As it all stood at one moment. Taps do not wait for it."""
    with games.transaction() as connection, games.trusting_the_log():
        # Python's sqlite3 opens no transaction for reading, so each query would see its own moment.
        connection.exec_driver_sql("BEGIN")
        saved = []
        for row in connection.execute(select(GameRow).order_by(GameRow.id)).all():
            setup, log = parse_setup(json.loads(row.setup)), rows.timed_moves(connection, row.id)
            record = Record(row.code, row.started, setup, log)
            saved.append(SavedGame(record, row.removed, row.successor))
        leagues = league_merge.read_out(connection)
        # A database that has been deleted refuses a commit, and this is how its games are saved.
        connection.rollback()
    return Everything(saved, leagues)


def merge(games: Games, brought: Everything) -> Merged:
    """Add what is not here, all or nothing. Whatever the banker has done here stands."""
    records = [each.record for each in brought.games]
    # Replaying is the slow part, so it is done before the lock is taken.
    summaries = [_summary(record) for record in records]
    with games.transaction() as connection:
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        with games.trusting_the_log():
            twins = _twins(connection, records)
        here = _codes_here(connection, records, twins)
        added, lengthened = [], []
        for (record, removed, _), summary in zip(brought.games, summaries, strict=True):
            code = here[record.code]
            if not (twin := twins.get(record.code)):
                game_id = rows.insert_game(
                    connection, code, record.started, record.setup, summary, removed=removed
                )
                rows.append_record(connection, game_id, record)
                added.append(record.code)
            elif twin.version < len(record.moves):
                rows.append_record(connection, twin.id, record, after=twin.version)
                rows.amend(connection, code, summary=summary.model_dump_json())
                lengthened.append(record.code)
        _link_successors(connection, brought.games, here)
        new = {here[code] for code in added}
        leagues = [league_merge.bring_in(connection, one, here, new) for one in brought.leagues]
        unlike = league_merge.still_unlike(connection, brought.leagues, here)
    return Merged(here, added, lengthened, sum(leagues), unlike)


def _link_successors(
    connection: Connection, games: Sequence[SavedGame], here: dict[str, str]
) -> None:
    without = set(connection.scalars(select(GameRow.code).where(GameRow.successor.is_(None))))
    for record, _, successor in games:
        if successor in here and here[record.code] in without:
            rows.amend(connection, here[record.code], successor=here[successor])


def _summary(record: Record) -> Summary:
    try:
        return Summary.of(GameLog.begin(record.setup).replay(move for _, move in record.moves))
    except Refusal as cause:
        raise Refusal(f"Game {record.code} in the backup cannot be played. {cause}") from None


def _twins(connection: Connection, records: list[Record]) -> dict[str, _Twin]:
    """The game here that each record is, if any. Two records are never the same game."""
    twins: dict[str, _Twin] = {}
    spoken_for = set()
    for _, code, twin in sorted(_candidates(connection, records)):
        if code not in twins and twin not in spoken_for:
            twins[code] = twin
            spoken_for.add(twin)
    return twins


def _candidates(
    connection: Connection, records: list[Record]
) -> Iterator[tuple[tuple[bool, int], str, _Twin]]:
    """Each pair with one start and setup, where one log begins the other, and how unlike it is."""
    by_start: defaultdict[datetime, list[Record]] = defaultdict(list)
    for record in records:
        by_start[record.started].append(record)
    stored = select(GameRow.id, GameRow.code, GameRow.started, GameRow.setup)
    for game_id, code, started, setup in connection.execute(stored).all():
        alike = [each for each in by_start[started] if each.setup == parse_setup(json.loads(setup))]
        log = rows.timed_moves(connection, game_id) if alike else []
        for record in alike:
            if all(ours[1] == theirs[1] for ours, theirs in zip(log, record.moves, strict=False)):
                unlikeness = (code != record.code, abs(len(log) - len(record.moves)))
                yield unlikeness, record.code, _Twin(game_id, code, len(log))


def _codes_here(
    connection: Connection, records: list[Record], twins: dict[str, _Twin]
) -> dict[str, str]:
    """A game keeps its code where that is free, so that its links still work."""
    taken = set(connection.scalars(select(GameRow.code)))
    wanted = {record.code for record in records}
    here = {}
    for record in records:
        code = record.code
        if twin := twins.get(code):
            code = twin.code
        elif code in taken:
            while code in taken or code in wanted:
                code = codes.make(codes.CODE_LENGTH)
            taken.add(code)
        here[record.code] = code
    return here
