"""The data folder's `backups/`: naming its files, putting them in order, and pruning them."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from companion.backup import files
from companion.storage.dates import local, now
from companion.storage.games import Games

KEPT = 30
AUTOMATIC, SALVAGED = "newmarket", "salvaged"
"""The prefixes of backup file names. A salvaged backup was rescued from a damaged database."""

# The offset from UTC keeps the order right when the clocks go back. Older names lack it.
_TIME_IN_NAME = re.compile(r"(\d{4}-\d\d-\d\d)-(\d{6}(?:[+-]\d{4})?)")


class BackupFile(NamedTuple):
    made: datetime
    path: Path


class BackupFolder:
    def __init__(self, data_folder: Path) -> None:
        self.path = data_folder / "backups"

    def new_file(self, kind: str = AUTOMATIC) -> Path:
        """Return an unused path for a backup that is made now, creating the folder if need be."""
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        made = now()
        # Of two backups in one second, the later is named as if it were made in the next.
        for earlier, _ in reversed(self.newest_first(kind)):
            if made <= earlier < made + timedelta(minutes=1):
                made = earlier + timedelta(seconds=1)
        return self.path / f"{kind}-{local(made):%Y-%m-%d-%H%M%S%z}.zip"

    def newest_first(self, kind: str = AUTOMATIC) -> list[BackupFile]:
        found = []
        for path in self.path.glob(f"{kind}-*.zip"):
            if named := _TIME_IN_NAME.search(path.name):
                with suppress(ValueError, OSError):  # The name is not a time that can be.
                    made = datetime.fromisoformat("T".join(named.groups())).astimezone(UTC)
                    found.append(BackupFile(made, path))
        return sorted(found, reverse=True)

    def delete_drafts(self) -> None:
        """Delete the half-written backups that are left if the app is killed."""
        for kind in (AUTOMATIC, SALVAGED):
            files.delete_drafts(self.path, f"{kind}-*.zip")

    def prune(self, games: Games, latest: Path | None, is_stopping: Callable[[], bool]) -> None:
        """Delete old automatic backups, keeping the newest from each hour, up to `KEPT` of them.

        A backup is never deleted if it cannot be read, or holds something that the database lacks.
        `latest`, the file just written, counts as the newest even if the clock has been put back.
        """
        hours: set[datetime] = set()
        for made, path in sorted(self.newest_first(), key=lambda file: file.path != latest):
            hour = made.replace(minute=0, second=0)
            if hour not in hours and len(hours) < KEPT:
                hours.add(hour)
            elif not is_stopping() and not files.why_keep(games, path):
                with suppress(PermissionError):  # If it is in use, it can go next time.
                    path.unlink()
