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
    """Each player's result by name, best first. It is empty if the game does not count."""
    listing: Listing | None = None
    """The stored game, or None if this is a past result."""
    repeats: "Scorecard | None" = None
    """The game that this past result duplicates, if any. A duplicate does not count."""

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
