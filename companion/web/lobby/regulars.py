"""The names that the setup form offers as buttons, so that they need not be typed."""

from typing import NamedTuple

from companion.leagues.types import League
from companion.rules.names import alphabetical
from companion.web.leagues import lineup

_SHOWN_AT_FIRST = 12


class Regulars(NamedTuple):
    """Those who played most lately, and then the rest. Each list is in alphabetical order."""

    lately: list[str]
    others: list[str]

    @property
    def everyone(self) -> list[str]:
        return self.lately + self.others


def regulars_of(league: League | None) -> Regulars:
    """Return a league's members or, with no league, the players of the last few games."""
    names = lineup.regulars(league)
    lately, others = names[:_SHOWN_AT_FIRST], names[_SHOWN_AT_FIRST:]
    return Regulars(sorted(lately, key=alphabetical), sorted(others, key=alphabetical))
