"""Which racing silks each player of a game wears."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.rules.fields import MOST_IN_GAME

EVERY_SET = tuple(range(1, MOST_IN_GAME + 1))
"""The numbers of all the sets of racing silks, one for each player that a game can have."""


class Silks(NamedTuple):
    sets: tuple[int, ...] = EVERY_SET
    """The number of each player's set of silks, in order of player id, then the spare sets."""

    @classmethod
    def stored_as(cls, sets: Sequence[int] | None) -> "Silks":
        """Build the silks from the set numbers in the database or a backup.

        None gives the default order, in which player 1 wears set 1 and so on.
        """
        return cls(tuple(sets or EVERY_SET))

    def of(self, player: int) -> int:
        """Return the number of the set of silks that the player with this id wears."""
        return self.sets[player - 1]

    def handed_on(self, players: int, kept: Sequence[int | None]) -> "Silks":
        """Return the silks for the next game. `players` is how many players this game had.

        `kept` has an item for each player of the next game: the number of the set that they keep,
        or None for a newcomer. Newcomers get unused sets first, in case a player who left comes
        back.
        """
        spare = [each for each in self.sets[players:] + self.sets[:players] if each not in kept]
        worn = [each or spare.pop(0) for each in kept]
        return Silks((*worn, *spare))
