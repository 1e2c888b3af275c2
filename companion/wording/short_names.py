"""Splitting players' names so that they still look different when they are shortened."""

import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

# Names that share only this many letters are told apart soon enough as they are.
_FEW_LETTERS = 2


class ShortName(NamedTuple):
    shared: str
    """The prefix that this name shares with another player's. A narrow screen shortens it first."""
    own: str

    def __str__(self) -> str:
        return self.shared + self.own


# Every tap asks for the same table's names.
@lru_cache(maxsize=32)
def short_names(names: tuple[str, ...]) -> Mapping[str, ShortName]:
    """Split each name into the beginning that it shares with another, and the rest.

    Grandma Josephine and Grandma Margaret can then be shown as "Gr… Jose…" and "Gr… Marg…".
    """
    return {name: _split(name, [other for other in names if other != name]) for name in names}


def _split(name: str, others: list[str]) -> ShortName:
    most_shared = max((_letters_shared(name, other) for other in others), default=0)
    cut = min(most_shared, len(name) - 1)
    start_of_word = name.rfind(" ", 0, cut) + 1
    if start_of_word and cut - start_of_word <= _FEW_LETTERS:
        cut = start_of_word
    while cut and _is_accent(name[cut]):
        cut -= 1
    if cut <= _FEW_LETTERS:
        return ShortName("", name)
    return ShortName(name[:cut], name[cut:])


def _letters_shared(name: str, other: str) -> int:
    count = 0
    while count < min(len(name), len(other)) and name[count] == other[count]:
        count += 1
    return count


def _is_accent(character: str) -> bool:
    """Return whether this is a combining character, which must stay with the letter before it."""
    return unicodedata.category(character).startswith("M")
