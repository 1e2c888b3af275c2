"""Noticing that the database was deleted or replaced while it was open.

SQLite would carry on writing to the file that it opened, and every later tap would be lost.
"""

import sqlite3
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from companion.storage.errors import StorageError

# SQLite folds the WAL into the database once it holds 1,000 pages, and then starts it afresh.
# Cut back to a little less than that, its size says whether a fold is due.
WAL_BYTES = 4_000_000
_WAL_HEADER_BYTES = 32


class _Look(NamedTuple):
    wal_header: bytes
    """It changes each time that the WAL starts afresh."""
    files: tuple[int, int]
    written: int


class Lookout:
    """Raises a `StorageError` in place of any commit that would not be there after a restart."""

    def __init__(self, file: Path) -> None:
        self._file = file
        self._wal = file.with_name(f"{file.name}-wal")
        self._last: _Look | None = None
        self._tampered = False

    def connection_class(self) -> type[sqlite3.Connection]:
        lookout = self

        class Watched(sqlite3.Connection):
            def __init__(self, *arguments: Any, **options: Any) -> None:
                # This would make an empty database, or mix the old WAL into a new one.
                if lookout.tampered():
                    raise lookout.refusal()
                super().__init__(*arguments, **options)

            def commit(self) -> None:
                if self.in_transaction:
                    if lookout.tampered():
                        self._let_go()
                        raise lookout.refusal()
                    super().commit()
                    # This commit may have folded the WAL, which the next must not be left to guess.
                    lookout.tampered()

            def close(self) -> None:
                if lookout.tampered():
                    self._let_go()
                super().close()

            def _let_go(self) -> None:
                """Fold the WAL into the file that we opened, lest it be read as the newcomer's."""
                self.rollback()
                with suppress(sqlite3.Error):
                    self.execute("PRAGMA wal_checkpoint(TRUNCATE)")

        return Watched

    def begin(self) -> None:
        """Call this once the database is open and up to date."""
        self._last = self._now()

    def refusal(self) -> StorageError:
        return StorageError(
            f"The database in {self._file.parent} was deleted or replaced while the app was "
            "running, so nothing more can be saved: download a backup from the Hosting page, "
            "then stop the app and start it again."
        )

    def tampered(self) -> bool:
        """Take a look. Once the answer is yes, it stays so."""
        if self._tampered or (last := self._last) is None:
            return self._tampered
        try:
            now = self._last = self._now()
            folded = self._wal.stat().st_size > WAL_BYTES or self._wal_header() != last.wal_header
            # Nothing but a fold writes to the database itself, in this process or a command's.
            intact = now.files == last.files and (now.written == last.written or folded)
        except FileNotFoundError:
            intact = False
        if not intact:
            self._tampered = True
        return self._tampered

    def _now(self) -> _Look:
        header, file, wal = self._wal_header(), self._file.stat(), self._wal.stat()
        # Windows may date a write long after it was made, which would raise a false alarm.
        written = 0 if sys.platform == "win32" else file.st_mtime_ns
        return _Look(header, (file.st_ino, wal.st_ino), written)

    def _wal_header(self) -> bytes:
        # Only the WAL may be opened like this. Closing the database would drop SQLite's locks.
        with self._wal.open("rb", buffering=0) as wal:
            return wal.read(_WAL_HEADER_BYTES)
