"""Which racing silks each player of a game wears."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.rules.fields import MOST_IN_GAME

EVERY_SET = tuple(range(1, MOST_IN_GAME + 1))
"""The sets of silks, by number. There is one for each player that a game can have."""


class Silks(NamedTuple):
    sets: tuple[int, ...] = EVERY_SET
    """Player 1's set, then player 2's and so on. Those after the last player's are spare."""

    @classmethod
    def stored_as(cls, sets: Sequence[int] | None) -> "Silks":
        """Return the silks that a game's row or a backup holds. None stands for the usual order."""
        return cls(tuple(sets or EVERY_SET))

    def of(self, player: int) -> int:
        """Return the number of the set that the player with this id wears."""
        return self.sets[player - 1]

    def handed_on(self, players: int, kept: Sequence[int | None]) -> "Silks":
        """Return the silks for the next game. `players` is how many players this game had.

        `kept` has the set that each of the next game's players keeps, or None for a newcomer. Sets
        that have just been given up are handed out last, in case their owners come back.
        """
        spare = [each for each in self.sets[players:] + self.sets[:players] if each not in kept]
        worn = [each or spare.pop(0) for each in kept]
        return Silks((*worn, *spare))
