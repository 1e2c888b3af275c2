"""Looking through the backups for what the database lacks, which "Restore" then imports."""

from collections.abc import Callable, Collection, Iterable, Sequence
from datetime import datetime
from functools import cache
from typing import NamedTuple

from companion.backup import archive, checks, contents
from companion.backup.contents import Backup, LeftOut
from companion.backup.folder import SALVAGED, BackupFile, BackupFolder
from companion.backup.importing import import_backup, would_add_anything
from companion.backup.merging import Merger
from companion.backup.report import Losses, Report
from companion.rules.errors import Refusal
from companion.storage.dates import local
from companion.storage.games import Games
from companion.storage.record import read_record


class Offer(NamedTuple):
    """What "Restore" would import: the backups that have data missing from the database, merged."""

    backup: Backup
    made: datetime
    """When the latest of the merged backups was made."""
    games: int
    """How many of the backups' games are missing or damaged in the database."""
    leagues: int
    """How many leagues the database lacks."""
    repairs: Collection[str] = ()
    """The codes of the damaged games for which the backups have a good copy."""
    unreadable: Sequence[str] = ()
    """The names of the files that could not be read."""

    def restore(self, games: Games) -> Report:
        """Import the merged backups, and return a report of the import."""
        report = import_backup(games, self.backup)
        report.losses.unreadable = list(self.unreadable)
        # The merged backup has the database's own games and leagues too, which are no news.
        report.removed = sorted({*report.removed} - {*report.here_already})
        report.here_already, report.leagues_here_already = [], 0
        return report


def digest_of(backup_file: bytes, damaged: Iterable[LeftOut]) -> bytes:
    """Return the digest to store once a backup has been found to have nothing to restore.

    It includes the codes of the `damaged` games, so that new damage causes a new search.
    """
    return checks.digest(backup_file + " ".join(each.code for each in damaged).encode())


def search(games: Games, damaged: list[LeftOut], is_stopping: Callable[[], bool]) -> Offer | Losses:
    """Search the backups, and return an `Offer` of what they can restore.

    If there is nothing, return `Losses`. It names what was lost only if the database is empty.
    """
    folder = BackupFolder(games.folder)
    with games.transaction() as connection:
        passed = checks.passed(connection)
    # Most of a backup's records are the same as the last one's, so each is parsed only once.
    read_each_once = cache(read_record)
    salvaged = folder.newest_first(SALVAGED)
    found: dict[bytes, tuple[BackupFile, Backup]] = {}
    unreadable = []
    for file in folder.newest_first() + salvaged:
        if is_stopping():
            return Losses()
        try:
            content = file.path.read_bytes()
            digest = digest_of(content, damaged)
            if digest not in passed and digest not in found:
                found[digest] = file, archive.read_backup(content, read_each_once)
        except (Refusal, OSError):
            unreadable.append(file.path.name)
    if not found:
        return Losses(unreadable if contents.is_empty(games) else [])

    here = contents.from_database(games)
    merger = Merger(here)
    for file, backup in found.values():
        merger.add(backup, salvaged=file in salvaged)
    merged = merger.merged()
    if would_add_anything(games, merged):
        (latest, _), *_ = found.values()
        lacking = len(merged.games) - len(here.games)
        repairs = merged.codes() & {each.code for each in here.left_out}
        leagues = len(merged.leagues) - len(here.leagues)
        return Offer(merged, local(latest.made), lacking, leagues, repairs, unreadable)
    if contents.is_empty(games):
        return Losses(unreadable, [each.name for each in merged.left_out])
    checks.remember(games, found)
    return Losses()
