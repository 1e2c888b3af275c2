"""What a backup holds, and reading all of that from the database."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import select

from companion.backup import league_merge
from companion.rules.setup import parse_setup
from companion.storage import rows
from companion.storage.games import Games
from companion.storage.models import GameRow
from companion.storage.types import Record


class SavedGame(NamedTuple):
    record: Record
    removed: bool = False
    successor: str | None = None


class Backup(NamedTuple):
    games: Sequence[SavedGame]
    leagues: Sequence[object] = ()
    """JSON that only `league_merge` reads."""
    version: int = league_merge.VERSION


def from_database(games: Games) -> Backup:
    """Return every game and league as they stood at one moment. Taps do not wait for this."""
    with games.transaction() as connection, games.trusting_the_log():
        # Python's sqlite3 opens no transaction for reading, so each query would see its own moment.
        connection.exec_driver_sql("BEGIN")
        saved = []
        for row in connection.execute(select(GameRow).order_by(GameRow.id)).all():
            setup = parse_setup(json.loads(row.setup))
            record = Record(row.code, row.started, setup, rows.timed_moves(connection, row.id))
            saved.append(SavedGame(record, row.removed, row.successor))
        leagues = league_merge.export(connection)
        # A commit would be refused if the database has been deleted, when a backup matters most.
        connection.rollback()
    return Backup(saved, leagues)
