"""What adding a paste to a league would do."""

import hashlib
from datetime import date
from typing import NamedTuple

from companion.leagues.members import Roster
from companion.leagues.paste.shapes import Reading
from companion.leagues.repeats import worth_adding
from companion.leagues.types import PastResult
from companion.rules.names import alphabetical, name_key


class Preview(NamedTuple):
    new: list[PastResult]
    """The results that would be added."""
    already_here: int
    skipped: list[str]
    newcomers: list[str]
    """The names that mean no member yet."""

    @property
    def nobody_is_down(self) -> bool:
        """Whether the figures look like final stacks, rather than chips up or down."""
        return all(score.net >= 0 for result in self.new for score in result.scores)

    def has_dates_after(self, today: date) -> bool:
        return any(result.date > today for result in self.new)


def preview_of(reading: Reading, roster: Roster) -> Preview:
    new = worth_adding(reading.results, roster.games, roster.aliases)
    names = {name_key(score.name): score.name for result in new for score in result.scores}
    newcomers = sorted(
        (name for name in names.values() if not roster.meant_by(name)), key=alphabetical
    )
    return Preview(new, len(reading.results) - len(new), reading.skipped, newcomers)


def fingerprint(reading: Reading) -> str:
    """Return a value that changes if the results do, so that only what was previewed is added."""
    return hashlib.sha256(repr(reading.results).encode()).hexdigest()
