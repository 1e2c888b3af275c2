"""Importing a record or a backup, for both the hosting page and the command line."""

from typing import NamedTuple

from companion.backup import archive, report
from companion.backup.contents import Backup, SavedGame
from companion.backup.merge import merge
from companion.results.record import read_record
from companion.rules.errors import Refusal
from companion.storage.games import Games

MOST_BYTES = 64 * 1024 * 1024
TOO_LARGE = "That file is larger than 64 MiB, the most that can be imported."


class Imported(NamedTuple):
    codes: list[str]
    """The code in this database of every game in the file."""
    report: report.Report
    is_backup: bool

    @property
    def news(self) -> str:
        """The whole report, as one paragraph."""
        return " ".join(self.report.changes + self.report.notes)


def import_file(games: Games, file: bytes) -> Imported:
    """Import the whole file, or raise a `Refusal` and store nothing."""
    if len(file) > MOST_BYTES:
        raise Refusal(TOO_LARGE)
    is_backup = archive.is_zip(file)
    backup = archive.read_backup(file) if is_backup else Backup([SavedGame(read_record(file))])
    merged = merge(games, backup)
    said = report.of_backup(merged) if is_backup else report.of_record(merged)
    return Imported([game.code for game in merged.games], said, is_backup)
