"""Trouble with the disk or the database, in words that say what to do."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import exc

from companion.rules.errors import Refusal

_DISK_FAILURES = (
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_PERM,
)


class StorageError(Exception):
    """The data could not be read or written. Nothing that was stored has changed."""


class DatabaseLocked(StorageError):
    """Some other writer had the database for longer than SQLite waits."""


class NotFound(Exception):
    """A code that leads to nothing. As a string, it is a sentence for the user."""


class NoSuchGame(NotFound):
    def __init__(self) -> None:
        super().__init__("There is no game with that code. Check it against the banker’s screen.")


class CannotWrite(StorageError):
    def __init__(self, folder: Path) -> None:
        super().__init__(
            f"Nothing could be saved in {folder}, as the disk is full or read-only: "
            "free some space or allow writing there, then try again."
        )


class DatabaseDamaged(StorageError):
    """SQLite reports that the database is corrupt."""

    def __init__(self, folder: Path) -> None:
        super().__init__(
            f"The database in {folder} is damaged: start the app afresh, "
            "and it will set the database aside and offer its latest backup."
        )


@contextmanager
def as_storage_error(folder: Path) -> Iterator[None]:
    """Turn a failure of the disk or the file into a `StorageError`. A mistake in SQL stays one."""
    try:
        yield
    except OSError as error:
        raise CannotWrite(folder) from error
    except (exc.DatabaseError, sqlite3.DatabaseError) as error:
        cause = error.orig if isinstance(error, exc.DatabaseError) else error
        # The low byte of SQLite's extended code is the kind of failure.
        code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise DatabaseDamaged(folder) from error
        if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise DatabaseLocked(
                f"The database in {folder} is busy with an import or another program, "
                "so nothing was saved: try again in a moment."
            ) from error
        if code in _DISK_FAILURES:
            raise CannotWrite(folder) from error
        raise


@contextmanager
def reading_stored_data() -> Iterator[None]:
    """Treat a refusal of what is stored as a fault in the app, and not as the user's mistake."""
    try:
        yield
    except Refusal as refusal:
        raise RuntimeError("A stored game could not be read.") from refusal
