"""Noticing that the database was deleted or replaced while it was open.

SQLite would carry on writing to the file that it opened, and every later tap would be lost.
Overwriting the file's contents in place is not noticed, because its inode stays the same.
"""

import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import Any

from companion.storage.errors import StorageError


class FileCheck:
    """Remembers the database file's inode, to detect that the file was deleted or replaced."""

    def __init__(self, file: Path) -> None:
        self._file = file
        self._wal = file.with_name(f"{file.name}-wal")
        self._inode: int | None = None
        self._gone = False

    def start(self) -> None:
        """Record the file's inode. Call this once the database is open and migrated."""
        self._inode = self._file.stat().st_ino

    def is_gone(self) -> bool:
        """Return whether the database was deleted or replaced, or its write-ahead log was deleted.

        Once this is True, it stays True.
        """
        if self._inode is not None and not self._gone:
            try:
                if self._file.stat().st_ino != self._inode or not self._wal.exists():
                    self._gone = True
            except FileNotFoundError:
                self._gone = True
        return self._gone

    def error(self) -> StorageError:
        return StorageError(
            f"The database in {self._file.parent} was deleted or replaced while the app was "
            "running, so nothing more can be saved: stop the app and start it again, "
            "and it will offer to restore the games."
        )


class CheckedConnection(sqlite3.Connection):
    """A connection that refuses to commit once its file has been deleted or replaced."""

    def __init__(self, check: FileCheck, *arguments: Any, **options: Any) -> None:
        # Connecting now would make an empty database, or mix the old log into a new one.
        if check.is_gone():
            raise check.error()
        super().__init__(*arguments, **options)
        self._check = check

    def commit(self) -> None:
        if self.in_transaction and self._check.is_gone():
            self._checkpoint()
            raise self._check.error()
        super().commit()

    def close(self) -> None:
        if self._check.is_gone():
            self._checkpoint()
        super().close()

    def _checkpoint(self) -> None:
        """Empty the write-ahead log into the open database, so that a replacement cannot use it."""
        self.rollback()
        with suppress(sqlite3.Error):
            self.execute("PRAGMA wal_checkpoint(TRUNCATE)")
