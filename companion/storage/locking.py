"""Handling a locked database. A tap waits if an import holds the lock, and otherwise is refused.

A page resends a tap that has no answer within two seconds. So when another program holds the
database, every tap must be refused sooner than that, however many are queued.
"""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Lock
from time import monotonic
from typing import TypeVar

from filelock import FileLock

from companion.storage.errors import DatabaseLocked, as_storage_error

BUSY_SECONDS = 0.5
"""How long SQLite waits for another writer. A tap that times out is tried once more."""

T = TypeVar("T")


def import_lock(folder: Path) -> FileLock:
    """Return the lock that an import holds, so that taps wait for it instead of being refused.

    It is a file lock, since the import may be running in another process.
    """
    return FileLock(folder / "import.lock")


class Turns:
    """Lets one thread at a time change a game."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lock = Lock()
        self._last_refusal = float("-inf")

    def take(self, write: Callable[[], T]) -> T:
        """Call `write` when it is this thread's turn. If the database is locked, retry once."""
        queued_at = monotonic()
        with self._lock:
            # If a thread ahead in the queue has just given up, there is no need to wait as well.
            if self._last_refusal < queued_at:
                try:
                    return self._write_after_any_import(write)
                except DatabaseLocked:
                    self._last_refusal = monotonic()
            raise DatabaseLocked(
                f"Another program is holding the database in {self._folder}, "
                "so nothing was recorded: close that program, then try again."
            )

    def _write_after_any_import(self, write: Callable[[], T]) -> T:
        with suppress(DatabaseLocked):
            return write()
        with as_storage_error(self._folder), import_lock(self._folder):
            pass  # Getting the lock means that any import has ended.
        return write()
