"""Importing a record or a backup, for both the hosting page and the command line."""

from typing import NamedTuple

from companion.backup import archive
from companion.backup.contents import Backup, SavedGame
from companion.backup.merge import Merged, merge
from companion.results.record import read_record
from companion.rules.errors import Refusal
from companion.storage.games import Games
from companion.wording import words

MOST_BYTES = 64 * 1024 * 1024
TOO_LARGE = "That file is larger than 64 MiB, the most that can be imported."


class Imported(NamedTuple):
    codes: list[str]
    """The code in this database of every game in the file."""
    news: str
    is_backup: bool


def import_file(games: Games, file: bytes) -> Imported:
    """Import the whole file, or raise a `Refusal` and store nothing."""
    if len(file) > MOST_BYTES:
        raise Refusal(TOO_LARGE)
    is_backup = archive.is_zip(file)
    backup = archive.read_backup(file) if is_backup else Backup([SavedGame(read_record(file))])
    merged = merge(games, backup)
    news = _news_of_backup(merged) if is_backup else _news_of_record(merged)
    return Imported([*merged.codes.values()], news, is_backup)


def _news_of_record(merged: Merged) -> str:
    [(wanted, code)] = merged.codes.items()
    if merged.continued:
        return f"Brought game {code} up to date."
    if not merged.added:
        return f"That game is here already, as {code}."
    if code == wanted:
        return f"Imported as game {code}."
    return (
        f"Imported as game {code}, since {wanted} is here already with other moves. "
        "If they are the same game, remove one so that the league counts it once."
    )


def _news_of_backup(merged: Merged) -> str:
    counts = {"game": len(merged.added), "league": merged.leagues.added}
    sentences = []
    if added := [words.counted(number, noun) for noun, number in counts.items() if number]:
        sentences.append(f"Added {words.listed(added)} from the backup.")
    if merged.continued:
        sentences.append(f"Brought {words.counted(len(merged.continued), 'game')} up to date.")
    if renamed := sum(merged.codes[code] != code for code in merged.added):
        sentences.append(
            f"{words.counted(renamed, 'game')} took a new code, as the old one is here with other "
            "moves. If a game is now listed twice, remove one so that the league counts it once."
        )
    sentences += merged.leagues.changes + merged.leagues.differences
    return " ".join(sentences) or "Everything in that backup is here already."
