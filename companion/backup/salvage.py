"""Reading all that can still be read from a damaged database, as a backup.

The rows are copied one by one into a new database in memory, which is then backed up like any
other. So a damaged page costs only the rows that were on it, and a damaged index costs none.
"""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, create_engine, inspect

from companion.backup import archive, contents, files
from companion.backup.contents import Backup, LeftOut
from companion.backup.folder import SALVAGED, BackupFolder
from companion.storage import database
from companion.storage.errors import as_storage_error
from companion.storage.games import Games

# A damaged schema can put bytes that are not UTF-8 into SQLite's own error message.
_UNREADABLE = (sqlite3.DatabaseError, UnicodeDecodeError)
# This is more rows than a damaged page can hide, even one that only points to other pages.
_MOST_MISSING_IN_A_ROW = 50_000
_ANYTHING_LATER = LeftOut("", "anything played since the last backup")
_LATER_CHANGES = LeftOut("changes", "any change to a league or a payment since the last backup")

_log = logging.getLogger(__name__)


def save(folder: Path) -> None:
    """Write a backup of all that can still be read from this folder's damaged database."""
    try:
        backup = _salvage(folder)
    except Exception:
        # Damage can take any form, and the app must still start and offer its other backups.
        _log.exception("Nothing could be read from the damaged database.")
        backup = Backup([], left_out=[_ANYTHING_LATER])
    with as_storage_error(folder):
        files.write_whole(BackupFolder(folder).new_file(SALVAGED), archive.write_backup(backup))


def _salvage(folder: Path) -> Backup:
    file = folder / database.FILE_NAME
    if database.is_empty(file):  # Opening it would delete its WAL.
        return Backup([], left_out=[_ANYTHING_LATER])
    engine = create_engine("sqlite://")
    with closing(sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", uri=True)) as damaged:
        # With this, a table that is described wrongly does not keep the others from being read.
        damaged.execute("PRAGMA writable_schema=ON")
        database.upgrade(engine, _revision(damaged))
        with engine.begin() as connection:
            incomplete = _copy_rows(damaged, connection)
        lengths = _lengths_of_games(damaged)
    database.upgrade(engine)
    backup = contents.from_database(Games(engine, folder))
    engine.dispose()
    left_out = _games_left_out(backup, lengths)
    if incomplete - {"games", "moves", "seats", "checks"}:
        left_out.append(_LATER_CHANGES)
    return backup._replace(left_out=left_out)


def _games_left_out(backup: Backup, lengths: dict[str, int] | None) -> list[LeftOut]:
    """Return the games that are missing from a salvaged backup, or have lost some moves."""
    if lengths is None:
        return [*backup.left_out, _ANYTHING_LATER]
    left_out = {code: LeftOut(code, f"game {code}", moves) for code, moves in lengths.items()}
    for record, _ in backup.games:
        listed = left_out.pop(record.code, None)
        if listed and listed.moves > len(record.moves):
            left_out[record.code] = LeftOut.of(record)._replace(moves=listed.moves)
    left_out |= {each.code: each for each in backup.left_out}
    return [*left_out.values()]


def _revision(damaged: sqlite3.Connection) -> str:
    """Return the database's schema revision, or "head" if it cannot be read."""
    found = (revision for (revision,) in _readable_rows(damaged, "alembic_version"))
    return next((revision for revision in found if revision in database.revisions()), "head")


def _copy_rows(damaged: sqlite3.Connection, connection: Connection) -> set[str]:
    """Copy every row that can be read, and return the tables that may have lost some."""
    schema, incomplete = inspect(connection), set()
    for table in set(schema.get_table_names()) - {"alembic_version"}:
        columns = [column["name"] for column in schema.get_columns(table)]
        rows = [row for row in _readable_rows(damaged, table) if len(row) == len(columns)]
        is_sound = _answer(damaged, f"PRAGMA integrity_check({table})") == [("ok",)]
        if not is_sound or _answer(damaged, f"SELECT count(*) FROM {table}") != [(len(rows),)]:
            incomplete.add(table)
        if rows:
            insert = f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * len(columns))})"
            connection.exec_driver_sql(insert, rows)
        # A row whose code has changed would come back twice. This reads the codes from an index.
        if indexed := _answer(damaged, f"SELECT id, code FROM {table}"):
            connection.exec_driver_sql(f"DELETE FROM {table} WHERE id = ? AND code != ?", indexed)
    # The moves before a missing one are still the game as it once stood.
    connection.exec_driver_sql(
        "DELETE FROM moves WHERE rowid IN (SELECT rowid FROM (SELECT rowid, seq, "
        "row_number() OVER (PARTITION BY game_id ORDER BY seq) AS place FROM moves) "
        "WHERE seq != place)"
    )
    return incomplete


def _answer(damaged: sqlite3.Connection, query: str) -> list[Any] | None:
    """Return the rows that a query finds, or None if it fails."""
    with suppress(*_UNREADABLE):
        return damaged.execute(query).fetchall()
    return None


def _readable_rows(damaged: sqlite3.Connection, table: str) -> Iterator[tuple[Any, ...]]:
    """Yield a table's readable rows, fetching one at a time since a scan would stop at damage."""
    query = f"SELECT rowid, * FROM {table} WHERE rowid >= ? ORDER BY rowid LIMIT 1"
    if _answer(damaged, f"SELECT * FROM {table} LIMIT 0") is None:
        return
    last_found = 0
    for rowid in count(1):
        if rowid - last_found > _MOST_MISSING_IN_A_ROW:
            return
        with suppress(*_UNREADABLE):
            row = damaged.execute(query, [rowid]).fetchone()
            if row is None:
                return
            if row[0] == rowid:
                last_found = rowid
                yield row[1:]


def _lengths_of_games(damaged: sqlite3.Connection) -> dict[str, int] | None:
    """Return how many moves each game should have, by its code, or None if that is unknown.

    This is read from the indexes, which still list rows that a damaged table has lost.
    """
    for source in ("", "NOT INDEXED"):
        games = _answer(damaged, f"SELECT id, code FROM games {source}")
        moves = _answer(damaged, f"SELECT game_id, count(*) FROM moves {source} GROUP BY game_id")
        if games is not None and moves is not None:
            lengths = dict(moves)
            return {str(code): lengths.get(game_id, 0) for game_id, code in games}
    return None
