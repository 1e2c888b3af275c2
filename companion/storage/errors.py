"""Trouble with the disk or the database, in words that say what to do."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import exc


class StorageError(Exception):
    """The data could not be read or written. Nothing that was stored has changed."""


class DatabaseLocked(StorageError):
    """Some other writer had the database for longer than SQLite waits."""


class NotFound(Exception):
    """A code that leads to nothing. As a string, it is a sentence for the user."""


class NoSuchGame(NotFound):
    def __init__(self) -> None:
        super().__init__("There is no game with that code. Check it against the banker’s screen.")


def damaged(folder: Path) -> StorageError:
    return StorageError(
        f"The database in {folder} is damaged and has been left as it is: "
        "restore a backup, or move it aside to start afresh."
    )


@contextmanager
def as_storage_error(folder: Path) -> Iterator[None]:
    """Turn a failure of the disk or of SQLite into a `StorageError`."""
    try:
        yield
    except exc.IntegrityError:
        raise
    except (exc.DatabaseError, sqlite3.DatabaseError, OSError) as error:
        cause = error.orig if isinstance(error, exc.DatabaseError) else error
        # The low byte of SQLite's extended code is the kind of failure.
        code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
            raise damaged(folder) from error
        if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise DatabaseLocked(
                f"The database in {folder} is busy with an import or another program, "
                "so nothing was saved: try again in a moment."
            ) from error
        raise StorageError(
            f"Nothing could be saved in {folder}, as the disk is full or read-only: "
            "free some space or allow writing there, then try again."
        ) from error
