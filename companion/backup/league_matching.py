"""Matching the members in a version 1 backup with the members of the same league here.

Namesakes are numbered when a league is upgraded, so the backup's "John 2" may be "John", "John 3"
or by now "John B" here. The games that both have in the league show who is who.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence

from companion.leagues.aliases import Aliases
from companion.leagues.types import Alias
from companion.rules.names import first_free, name_key, same_name, told_apart


class Matching:
    """Which member here each of the backup's members is.

    `players` has the names in each of the backup's games, under the game's code. `shared` has
    the codes of the games that are in the league on both sides.
    """

    def __init__(
        self,
        players: Mapping[str, Sequence[str]],
        shared: Collection[str],
        theirs: Aliases,
        ours: Aliases,
    ) -> None:
        self._players, self._theirs, self._ours = players, theirs, ours
        seats_shared: defaultdict[str, Counter[str]] = defaultdict(Counter)
        pairs = set()
        for game in shared:
            there = theirs.members_in(game, players[game])
            here = ours.members_in(game, players[game])
            for their_member, our_member in zip(there, here, strict=True):
                seats_shared[name_key(their_member)][our_member] += 1
                pairs.add((name_key(their_member), name_key(our_member)))
        self._names_here = {key: tally.most_common(1)[0][0] for key, tally in seats_shared.items()}
        our_members = {our_member for _, our_member in pairs}
        self.agrees = len(pairs) == len(seats_shared) == len(our_members)
        """Whether each member there has the same shared games as one member here."""

    def aliases_for(self, game: str) -> list[Alias]:
        """Return the aliases that make a game of the backup's count for the right members here."""
        names = told_apart(self._players[game])
        members = [self._name_here(member) for member in self._theirs.members_in(game, names)]
        return [
            Alias(name, member, game)
            for name, member in zip(names, members, strict=True)
            if not same_name(self._ours.follow(name), member)
        ]

    def _name_here(self, member: str) -> str:
        """Return a member's name here. One with no shared game keeps theirs, if it is free."""
        key = name_key(member)
        if key not in self._names_here:
            taken = self._names_here.values()
            self._names_here[key] = first_free(self._ours.follow(member), taken)
        return self._names_here[key]
