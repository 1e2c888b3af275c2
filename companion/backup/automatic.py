"""The server's automatic backups, and their status to show to the banker."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event, Thread
from time import monotonic

from companion.backup import archive, checks, contents, files, restoring
from companion.backup.contents import LeftOut
from companion.backup.folder import BackupFolder
from companion.backup.report import Losses
from companion.backup.restoring import Offer
from companion.storage.errors import DatabaseDamaged, StorageError, as_storage_error
from companion.storage.games import Games

SECONDS_APART = 60 * 60
SECONDS_BETWEEN_LOOKS = 10
"""How often the app looks for a change that should not wait for the hourly backup."""
_SECONDS_AFTER_A_FAILURE = 60

_log = logging.getLogger(__name__)


class AutomaticBackups:
    """Backs up when the app starts, every hour, and when it stops.

    It also backs up soon after any change to the database, except changes to a game in progress.
    """

    def __init__(self, games: Games) -> None:
        self.folder = BackupFolder(games.folder)
        self.offer: Offer | None = None
        self.losses = Losses()
        """What an empty database has lost, when the backups have nothing to offer."""
        self.failure: str | None = None
        """Why the latest backup failed, if it did."""
        self.left_out: list[LeftOut] = []
        """The damaged games and leagues that the latest backup could not hold."""
        self.set_aside: Path | None = None
        """Where a damaged database was set aside, if this run began with one."""
        self._games = games
        self._wake = Event()
        self._running = self._stopping = False
        self._searches_asked, self._searches_done = 1, 0

    @property
    def searching(self) -> bool:
        """Whether the backups are still being searched for games to restore."""
        return self._running and self._searches_done < self._searches_asked

    @property
    def restart_advice(self) -> str | None:
        """A sentence asking the banker to restart the app, or None if no damage needs a restart."""
        needed = any(each.needs_restart for each in self.left_out)
        return str(DatabaseDamaged(self._games.folder)) if needed else None

    @contextmanager
    def running(self) -> Iterator[None]:
        """Make backups on a background thread while the block runs, and one more when it ends."""
        self._running = True
        self.folder.delete_drafts()
        worker = Thread(target=self._work, name="backups", daemon=True)
        worker.start()
        try:
            yield
        finally:
            self._stopping = True
            self._wake.set()
            worker.join()
            self._running = self._stopping = False
            self.back_up()

    def search_again(self) -> None:
        """Clear the last search's results, and wake the thread to back up and search again."""
        self._searches_asked += 1
        self.offer, self.losses = None, Losses()
        self._wake.set()

    def back_up(self) -> Path | None:
        """Write a backup and return its path. Return None if nothing is new, or if it fails."""
        try:
            with as_storage_error(self.folder.path):
                written = self._write_if_changed()
        except Exception as error:
            # Whatever has gone wrong, play must go on.
            if self.failure != str(error):
                _log.exception("The automatic backup failed.")
            self.failure = str(error)
            return None
        self.failure = None
        return written

    def refresh(self) -> None:
        """Back up, look for games to restore if a search is due, and delete old backups."""
        written = self.back_up()
        try:
            if self._searches_done < self._searches_asked:
                self._search()
            if not (self.failure or self.restart_advice):
                self.folder.prune(self._games, written, lambda: self._stopping)
        except Exception:
            _log.exception("The backups could not be looked through.")

    def _work(self) -> None:
        while not self._stopping:
            self._wake.clear()
            backed_up = self._fingerprint()
            self.refresh()
            due = monotonic() + (_SECONDS_AFTER_A_FAILURE if self.failure else SECONDS_APART)
            while monotonic() < due and not self._stopping:
                if self._wake.wait(SECONDS_BETWEEN_LOOKS) or self._fingerprint() != backed_up:
                    break

    def _fingerprint(self) -> object:
        """Return the database's fingerprint, or a unique value if it cannot be read."""
        with suppress(StorageError):
            return contents.fingerprint(self._games)
        return object()

    def _search(self) -> None:
        asked = self._searches_asked
        try:
            if not self.restart_advice:
                found = restoring.search(self._games, self.left_out, lambda: self._stopping)
                self.offer = found if isinstance(found, Offer) else None
                self.losses = found if isinstance(found, Losses) else Losses()
        finally:
            self._searches_done = asked

    def _write_if_changed(self) -> Path | None:
        backup = contents.from_database(self._games)
        if self.left_out != backup.left_out:
            self._searches_asked += 1
            self.left_out = list(backup.left_out)
        # When the app is stopping, a later backup is about to take this one's place.
        if self._stopping or not (backup.games or backup.leagues):
            return None
        content = archive.write_backup(backup)
        earlier = self.folder.newest_first()
        with suppress(OSError):  # An old backup that cannot be read must not stop a new one.
            if earlier and earlier[0].path.read_bytes() == content:
                return None
        file = self.folder.new_file()
        files.write_whole(file, content)
        checks.remember(self._games, [restoring.digest_of(content, backup.left_out)])
        return file
