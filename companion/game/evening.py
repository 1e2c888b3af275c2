"""An evening: the games of one date that "Play again" links."""

from collections.abc import Iterable
from typing import NamedTuple

from companion.game.game import Game
from companion.rules import evening
from companion.rules.standings import never_got_going
from companion.rules.table import Table


class Evening(NamedTuple):
    games: dict[int, Game]
    """By their numbers in the evening, from 1. Some may not be decided yet."""

    @classmethod
    def of(cls, games: Iterable[Game]) -> "Evening":
        """Return the evening of these games, oldest first, less any that never got going."""
        played = (game for game in games if not never_got_going(game.table))
        return cls(dict(enumerate(played, start=1)))

    @property
    def counted(self) -> dict[int, Table]:
        """The tables of the games that are decided, by number."""
        return {number: game.table for number, game in self.games.items() if game.decided}

    @property
    def has_total(self) -> bool:
        """Whether there is more than one game to add up."""
        return len(self.counted) > 1

    def people(self) -> dict[str, evening.Person]:
        return evening.people(list(self.counted.values()))
