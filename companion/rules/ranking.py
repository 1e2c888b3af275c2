"""Putting people in order, for a game, an evening or a league."""

from collections.abc import Callable, Iterable
from typing import TypeVar

T = TypeVar("T")


def ranked(entrants: Iterable[T], merit: Callable[[T], tuple[int, ...]]) -> list[tuple[int, T]]:
    """Return each entrant with their place, highest merit first.

    Those who tie share a place, as in 1, 1, 3, and stay in the order in which they were given.
    """
    scored = [(merit(entrant), entrant) for entrant in entrants]
    scored.sort(key=lambda each: each[0], reverse=True)
    places: dict[tuple[int, ...], int] = {}
    return [
        (places.setdefault(score, position), entrant)
        for position, (score, entrant) in enumerate(scored, 1)
    ]
