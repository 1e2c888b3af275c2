"""Building a past result from names and chips that were pasted, or typed into a form."""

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
from companion.rules.ranking import ranked
from companion.wording import words
from companion.wording.sentence import named, say

# A long paste has the same few names and titles again and again.
checked_name = lru_cache(maxsize=1024)(parse_member_name)
_checked_title = lru_cache(maxsize=64)(parse_title)


class GivenScore(NamedTuple):
    """One player's name, net chips and optional place, as they were pasted or typed."""

    name: str
    net: int
    place: int | None = None


def result_of(day: date, title: str, given: Sequence[GivenScore]) -> PastResult:
    """Build a past result from the players' scores, or raise `Refusal` if they are not valid.

    If no places are given, the players are ranked by their net chips.
    """
    given = [GivenScore(checked_name(name), net, place) for name, net, place in given]
    if twice := repeated_name(score.name for score in given):
        sentence = "{} is in the game twice. If they are two people, add an initial."
        raise Refusal(say(sentence, named(twice)))
    if not FEWEST_IN_RESULT <= len(given) <= MOST_IN_GAME:
        raise Refusal(
            f"The game has {words.counted(len(given), 'player')}, "
            f"and a result needs {FEWEST_IN_RESULT} to {MOST_IN_GAME}."
        )
    placed = [Score(name, net, place) for name, net, place in given if place]
    if 0 < len(placed) < len(given):
        unplaced = next(score.name for score in given if not score.place)
        raise Refusal(say("{} has no place, but others in the game have.", named(unplaced)))
    scores = sorted(placed, key=lambda score: score.place) or _placed_by_chips(given)
    return PastResult(day, _checked_title(title), tuple(scores))


def has_own_places(result: PastResult) -> bool:
    """Return whether a result's places differ from ranking its players by net chips."""
    return set(result.scores) != set(_placed_by_chips(result.scores))


def _placed_by_chips(scores: Iterable[Score | GivenScore]) -> list[Score]:
    best_first = ranked(scores, lambda score: (score.net,))
    return [Score(score.name, score.net, place) for place, score in best_first]


def repeated_name(names: Iterable[str]) -> str | None:
    """Return the first name that duplicates an earlier name, or None if all are different."""
    seen = set()
    for name in names:
        if name_key(name) in seen:
            return name
        seen.add(name_key(name))
    return None
