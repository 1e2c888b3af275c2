"""Grouping items that are linked to each other, directly or indirectly."""

from collections.abc import Hashable, Iterable
from typing import TypeVar

T = TypeVar("T", bound=Hashable)


def group_numbers(links: Iterable[Iterable[T]]) -> dict[T, int]:
    """Map each item to the number of its group (its connected component).

    Each link lists items that belong together. So the links "ab" and "bc" put a, b and c in one
    group.
    """
    numbers: dict[T, int] = {}
    groups: dict[int, list[T]] = {}
    for new_number, link in enumerate(links):
        things = dict.fromkeys(link)
        touched = {numbers[thing] for thing in things if thing in numbers}
        # The largest group keeps its number, so that a long chain is not numbered over and over.
        number = max(touched, key=lambda each: len(groups[each]), default=new_number)
        joining = [thing for thing in things if thing not in numbers]
        for other in touched - {number}:
            joining += groups.pop(other)
        groups.setdefault(number, []).extend(joining)
        numbers.update(dict.fromkeys(joining, number))
    return numbers
