"""Where a name may be cut short without becoming the same as another at its table."""

import unicodedata
from functools import lru_cache
from typing import NamedTuple


class ShortName(NamedTuple):
    shared: str
    """A beginning that somebody else's name has too. It is the first thing to go."""
    own: str


@lru_cache(maxsize=64)
def short_names(names: tuple[str, ...]) -> dict[str, ShortName]:
    """Grandma Josephine and Grandma Margaret can then be "Gr… Jose…" and "Gr… Marg…"."""
    return {name: _split(name, [other for other in names if other != name]) for name in names}


def _split(name: str, others: list[str]) -> ShortName:
    alike = max((_in_common(name, other) for other in others), default=0)
    cut = min(alike, len(name) - 1)
    if (word := name.rfind(" ", 0, cut) + 1) and cut - word <= 2:
        cut = word
    while unicodedata.category(name[cut]).startswith("M") and cut:
        cut -= 1
    return ShortName(name[:cut], name[cut:]) if cut > 2 else ShortName("", name)


def _in_common(one: str, other: str) -> int:
    differences = (place for place, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differences, min(len(one), len(other)))
