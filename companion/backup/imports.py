"""A record or a backup brought in, for both the hosting page and the command line."""

from typing import NamedTuple

from companion.backup import archive, merge
from companion.results import record
from companion.rules.errors import Refusal
from companion.storage.games import Games
from companion.wording import words

MOST_BYTES = 64 * 1024 * 1024
TOO_LARGE = "That file is larger than 64 MiB, the most that can be imported."


class Imported(NamedTuple):
    codes: list[str]
    """Of every game in the file, as it is known here."""
    news: str
    is_backup: bool


def import_file(games: Games, file: bytes) -> Imported:
    """All of it, or a `Refusal` and nothing."""
    if len(file) > MOST_BYTES:
        raise Refusal(TOO_LARGE)
    if archive.is_backup(file):
        merged = merge.merge(games, archive.read_backup(file))
        return Imported([*merged.codes.values()], _news_of_backup(merged), True)
    read = record.read_record(file)
    code, is_new = games.adopt(read)
    return Imported([code], _news_of_record(read.code, code, is_new), False)


def _news_of_record(wanted: str, code: str, is_new: bool) -> str:
    if not is_new:
        return f"That game is here already, as {code}."
    if code == wanted:
        return f"Imported as game {code}."
    return (
        f"Imported as game {code}, since {wanted} is here already with other moves. "
        "If they are the same night, remove one so that the league counts it once."
    )


def _news_of_backup(merged: merge.Merged) -> str:
    counts = {"game": len(merged.added), "league": merged.leagues_added}
    sentences = []
    if added := [words.counted(number, noun) for noun, number in counts.items() if number]:
        sentences.append(f"Added {words.listed(added)} from the backup.")
    if merged.lengthened:
        sentences.append(f"Brought {words.counted(len(merged.lengthened), 'game')} up to date.")
    if renamed := sum(merged.codes[code] != code for code in merged.added):
        sentences.append(
            f"{words.counted(renamed, 'game')} took a new code, as the old one is here with other "
            "moves. If a night is now listed twice, remove one so that the league counts it once."
        )
    if merged.leagues_unlike:
        sentences.append(
            f"The backup has other nights, joins or splits in {words.listed(merged.leagues_unlike)}"
            ". Those here were kept. For the backup’s, remove the league and import again."
        )
    return " ".join(sentences) or "Everything in that backup is here already."
