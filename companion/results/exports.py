"""Exporting a game as a file, for both the download links and the command line."""

import unicodedata
from typing import NamedTuple

from companion.evening.store import Evenings
from companion.game.game import Game
from companion.results import spreadsheets
from companion.results.figures import results_of
from companion.results.group_chat import chat_text
from companion.storage.games import Games
from companion.storage.record import write_record
from companion.wording.payments import settlements

MEDIA_TYPES = {
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "txt": "text/plain",
    "json": "application/json",
}


class Export(NamedTuple):
    name: str
    media_type: str
    content: bytes


def export(games: Games, game: Game, kind: str) -> Export:
    """Return the game as a file of this kind, which is one of the keys of `MEDIA_TYPES`."""
    if kind == "csv":
        content = spreadsheets.standings_csv(results_of(game.log), game.decided)
    elif kind == "xlsx":
        content = spreadsheets.workbook(results_of(game.log), game.decided)
    elif kind == "txt":
        lists = settlements(Evenings(games).of(game.code)) if game.is_over else []
        content = chat_text(game, results_of(game.log), lists).encode()
    else:
        content = write_record(games.record(game))
    name = file_name(game.table.terms.title, game.date.isoformat(), kind)
    return Export(name, MEDIA_TYPES[kind], content)


def file_name(title: str, when: str, kind: str) -> str:
    """Return a name that any file system accepts, such as "Boxing-Day-2026-12-26.csv"."""
    plain_title = "".join(char if _is_part_of_a_word(char) else " " for char in title)
    title_words = plain_title.split() or ["Newmarket"]
    return "-".join(title_words + when.split()) + f".{kind}"


def _is_part_of_a_word(char: str) -> bool:
    """Return whether a character is a letter, an accent or a digit, in any writing system."""
    return unicodedata.category(char).startswith(("L", "M", "N"))
