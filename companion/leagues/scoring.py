"""Making a past result from names and chips, whether they were pasted or typed into its form."""

from collections.abc import Iterable, Sequence
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from companion.leagues.types import (
    FEWEST_IN_RESULT,
    PastResult,
    Score,
    parse_member_name,
    parse_title,
)
from companion.rules.errors import Refusal
from companion.rules.fields import MOST_IN_GAME
from companion.rules.names import name_key
from companion.wording import words

# A long paste has the same few names and titles again and again.
_checked_name = lru_cache(maxsize=1024)(parse_member_name)
_checked_title = lru_cache(maxsize=64)(parse_title)


class Entry(NamedTuple):
    """One player's part in a game, with a place only if one was given."""

    name: str
    net: int
    place: int | None = None


def result_of(day: date, title: str, entries: Sequence[Entry]) -> PastResult:
    """Return the result, in which the highest wins unless places are given, or raise `Refusal`."""
    names = [_checked_name(entry.name) for entry in entries]
    if twice := repeated_name(names):
        raise Refusal(f"{twice} is in the game twice. If they are two people, add an initial.")
    if not FEWEST_IN_RESULT <= len(entries) <= MOST_IN_GAME:
        raise Refusal(
            f"The game has {words.counted(len(entries), 'player')}, "
            f"and a result needs {FEWEST_IN_RESULT} to {MOST_IN_GAME}."
        )
    unplaced = [entry.name for entry in entries if not entry.place]
    if 0 < len(unplaced) < len(entries):
        raise Refusal(f"{unplaced[0]} has no place, but others in the game have.")
    by_chips = places_by_chips([entry.net for entry in entries])
    scores = [
        Score(name, entry.net, entry.place or place)
        for name, entry, place in zip(names, entries, by_chips, strict=True)
    ]
    scores.sort(key=lambda score: score.place)
    return PastResult(day, _checked_title(title), tuple(scores))


def places_by_chips(nets: Sequence[int]) -> list[int]:
    best_first = sorted(nets, reverse=True)
    return [best_first.index(net) + 1 for net in nets]


def repeated_name(names: Iterable[str]) -> str | None:
    """Return the first name that is the same as an earlier one, if any is."""
    seen = set()
    for name in names:
        if name_key(name) in seen:
            return name
        seen.add(name_key(name))
    return None
