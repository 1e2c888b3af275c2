"""Trouble with the disk or the database, in words that say what to do."""

import sqlite3
import sys
import time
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
# Windows refuses to move a file that is open elsewhere (32), or to put another in its place (5).
_WINDOWS_IN_USE = (5, 32)
_TRIES_AT_A_FILE_IN_USE = 20


class StorageError(Exception):
    """The data could not be read or written. Nothing that was stored has changed."""


class DatabaseLocked(StorageError):
    """Another writer held the database for longer than SQLite waits."""


class NotFound(Exception):
    """Nothing has the code that was asked for. The message is a sentence for the user."""


class NoSuchGame(NotFound):
    def __init__(self) -> None:
        super().__init__("There is no game with that code. Check it against the banker’s screen.")


class CannotWrite(StorageError):
    def __init__(self, folder: Path) -> None:
        super().__init__(
            f"Nothing could be saved in {folder}, as the disk is full or read-only: "
            "free some space or allow writing there, then try again."
        )


class FileInUse(StorageError):
    def __init__(self, file: Path) -> None:
        super().__init__(
            f"Another program, such as an antivirus or OneDrive, is using {file}: "
            "close that program or wait for it to finish, then try again."
        )


class GameDamaged(StorageError):
    """One stored game cannot be read or replayed. A good copy can take its place."""

    def __init__(self, code: str) -> None:
        super().__init__(
            f"Game {code} is damaged, and cannot be opened. "
            "The banker’s list of games offers to restore it, if a backup has a good copy."
        )
        self.code = code


class DatabaseDamaged(StorageError):
    """The damage goes beyond one game's log. The server sets such a database aside as it starts."""

    def __init__(self, folder: Path) -> None:
        super().__init__(
            f"The database in {folder} is damaged: start the app afresh, "
            "and it will set the database aside and offer to restore the games."
        )


@contextmanager
def as_storage_error(folder: Path) -> Iterator[None]:
    """Turn a failure of the disk or the database into a `StorageError`. Other errors pass."""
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
        if code == sqlite3.SQLITE_CANTOPEN and sys.platform == "win32":
            # SQLite has already tried again for a second or two.
            raise FileInUse(folder) from error
        if code in _DISK_FAILURES:
            raise CannotWrite(folder) from error
        raise


@contextmanager
def nonsense_means(damage: StorageError) -> Iterator[None]:
    """Raise the given error, `damage`, in place of any error that invalid stored data causes."""
    try:
        yield
    except (Refusal, ValueError, TypeError) as error:
        raise damage from error
    except exc.OperationalError as error:
        # Text that is not UTF-8 is refused by Python's driver, and so has no SQLite code.
        if hasattr(error.orig, "sqlite_errorcode"):
            raise
        raise damage from error


def move_patiently(file: Path, target: Path) -> None:
    """Move a file over `target`, trying again for a while if another program has either open."""
    for _ in range(_TRIES_AT_A_FILE_IN_USE):
        try:
            file.replace(target)
            return
        except PermissionError as error:
            if getattr(error, "winerror", None) not in _WINDOWS_IN_USE:
                raise
            time.sleep(0.1)
    raise FileInUse(target if target.exists() else file)
