"""The backups that a server makes of itself, in the data folder's `backups/`."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from threading import Event, Thread
from typing import NamedTuple

from companion.backup import archive, contents, files
from companion.backup.importing import would_add_anything
from companion.rules.errors import Refusal
from companion.storage.dates import local, now
from companion.storage.errors import as_storage_error
from companion.storage.games import Games

KEPT = 30
SECONDS_APART = 60 * 60

_log = logging.getLogger(__name__)


class Offer(NamedTuple):
    """A backup that holds more than the database does."""

    file: Path
    made: datetime
    games: int
    leagues: int


class AutomaticBackups:
    """Makes a backup at the start, each hour and at the end, and finds any that holds more."""

    def __init__(self, games: Games) -> None:
        self.folder = games.folder / "backups"
        self.offer: Offer | None = None
        self.searching = False
        """Whether the folder is still being searched for an offer."""
        self.failure: str | None = None
        """Why the latest backup failed, if it did."""
        self.damaged: Path | None = None
        """Where a damaged database was set aside, if this run began with one."""
        self._games = games
        self._wake = Event()
        self._stopping = False

    @contextmanager
    def running(self) -> Iterator[None]:
        """Do the work on a thread of its own while the block runs, and back up after it."""
        self.searching = True
        worker = Thread(target=self._work, name="backups", daemon=True)
        worker.start()
        try:
            yield
        finally:
            self._stopping = True
            self._wake.set()
            worker.join()
            self._stopping = False
            self.back_up()

    def search_again(self) -> None:
        """Drop the offer, which an import may have made needless, and look for another."""
        self.damaged = None
        if self.offer:
            self.offer, self.searching = None, True
            self._wake.set()

    def back_up(self) -> Path | None:
        """Write a backup and return it, unless there is nothing new to keep or it fails."""
        self.failure = None
        try:
            with as_storage_error(self.folder):
                return self._write_if_changed()
        except Exception as error:
            # Whatever has gone wrong, play must go on.
            _log.exception("The automatic backup failed.")
            self.failure = str(error)
            return None

    def _work(self) -> None:
        while not self._stopping:
            written = self.back_up()
            try:
                if self.searching:
                    self.offer, self.searching = self._newest_worth_offering(), False
                self._delete_the_oldest(but=written)
            except Exception:
                _log.exception("The backups could not be looked through.")
                self.searching = False
            self._wake.wait(SECONDS_APART)
            self._wake.clear()

    def _write_if_changed(self) -> Path | None:
        backup = contents.from_database(self._games)
        # When the app is stopping, a later backup is about to take this one's place.
        if self._stopping or not (backup.games or backup.leagues):
            return None
        content = archive.write_backup(backup)
        earlier = self._newest_first()
        if earlier and earlier[0].read_bytes() == content:
            return None
        file = self.folder / f"newmarket-{local(now()):%Y-%m-%d-%H%M%S}.zip"
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        files.check_replaceable(self._games, file)
        files.write_whole(file, content)
        return file

    def _newest_worth_offering(self) -> Offer | None:
        for file in self._newest_first():
            if self._stopping:
                break
            with suppress(Refusal, OSError):
                backup = archive.read_backup(file.read_bytes())
                if would_add_anything(self._games, backup):
                    made = datetime.fromtimestamp(file.stat().st_mtime, UTC)
                    return Offer(file, local(made), len(backup.games), len(backup.leagues))
        return None

    def _delete_the_oldest(self, but: Path | None) -> None:
        """Delete all but the newest. If the clock is wrong, the one just written may look old."""
        for file in self._newest_first()[KEPT:]:
            if not self._stopping and file != but and not files.why_keep(self._games, file):
                file.unlink()

    def _newest_first(self) -> list[Path]:
        return sorted(self.folder.glob("newmarket-[0-9]*.zip"), reverse=True)
