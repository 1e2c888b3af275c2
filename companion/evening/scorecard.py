"""A scorecard: all that an evening or a league needs to know of one game."""

import datetime as dt
from typing import NamedTuple

from companion.storage.summary import Listing, Result


class Scorecard(NamedTuple):
    """Who sat in a game and how they did. It may be a game played with the app or a past result."""

    code: str
    date: dt.date
    title: str
    players: tuple[str, ...]
    results: dict[str, Result]
    """The result of each who played, by name and best first. Empty unless the game counts."""
    listing: Listing | None = None
    """None for a past result."""
    repeats: "Scorecard | None" = None
    """For a past result that does not count, the game that it is a second entry of."""

    @classmethod
    def of(cls, listing: Listing) -> "Scorecard":
        """Return the scorecard of a game that was played with the app."""
        summary = listing.summary
        counts = summary.got_going and summary.decided and not listing.removed_at
        results = {each.name: each for each in summary.results if counts and each.played}
        return cls(listing.code, listing.date, summary.title, summary.players, results, listing)

    @property
    def counts(self) -> bool:
        return bool(self.results)

    @property
    def finished(self) -> bool:
        return self.listing is None or self.listing.summary.finished

    @property
    def decided(self) -> bool:
        return self.listing is None or self.listing.summary.decided
