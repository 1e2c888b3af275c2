"""Matching the members in a version 1 backup with the members of the same league here.

Version 1 let two members have one name. Reading it numbers them, so the backup's "John 2" may be
"John", "John 3" or by now "John B" here. The games that both sides have show who is who.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence

from companion.leagues.aliases import Aliases
from companion.leagues.members import Roster
from companion.leagues.types import Alias
from companion.rules.names import first_free, name_key, same_name, told_apart


class Matching:
    """Which member here each of the backup's members is.

    `players` has the names in each of the backup's games, under the game's code. `shared` has
    the codes of the games that are in the league on both sides. `our_roster` is the league here
    before the merge.
    """

    def __init__(
        self,
        players: Mapping[str, Sequence[str]],
        shared: Collection[str],
        their_aliases: Aliases,
        our_roster: Roster,
    ) -> None:
        self._players = players
        self._names_typed_there = {name for names in players.values() for name in names}
        self._their_aliases = their_aliases
        self._our_roster = our_roster
        # Each seat in a shared game is a vote that its member there is its member here.
        votes: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for code in shared:
            there = their_aliases.members_in(code, players[code])
            here = our_roster.aliases.members_in(code, players[code])
            for their_member, our_member in zip(there, here, strict=True):
                votes[name_key(their_member)][our_member] += 1
        self._names_here = {key: tally.most_common(1)[0][0] for key, tally in votes.items()}
        self.agrees = _is_one_to_one(votes)
        """Whether the shared games pair each member there with a different member here."""

    def aliases_for(self, game_code: str) -> list[Alias]:
        """Return the aliases that make a game of the backup's count for the right members here."""
        players = self._players[game_code]
        their_members = self._their_aliases.members_in(game_code, players)
        our_members = map(self._name_here, their_members, players)
        return [
            Alias(name, member, game_code)
            for name, member in zip(told_apart(players), our_members, strict=True)
            if not same_name(self._our_roster.aliases.follow(name), member)
        ]

    def _name_here(self, their_member: str, played_as: str) -> str:
        """Return a member's name here. One that has to be chosen is kept for their other games."""
        key = name_key(their_member)
        if key not in self._names_here:
            self._names_here[key] = self._name_for_unmatched(their_member, played_as)
        return self._names_here[key]

    def _name_for_unmatched(self, their_member: str, played_as: str) -> str:
        """Return a name here for a member who is in no shared game.

        A name that somebody typed means the same member on both sides, unless another of the
        backup's members has it here. Any other member gets a number that nobody is using.
        """
        roster = self._our_roster
        name = roster.aliases.follow(their_member)
        given = self._names_here.values()
        was_typed = any(same_name(their_member, typed) for typed in self._names_typed_there)
        is_given = any(same_name(name, other) for other in given)
        if was_typed and not is_given:
            return name
        members = [member.name for member in roster.members]
        aliased = [alias.name for alias in roster.aliases]
        return first_free(played_as, [*given, *self._names_typed_there, *members, *aliased])


def _is_one_to_one(votes: Mapping[str, Counter[str]]) -> bool:
    """Return whether each member's votes all went to one member, whom no other voted for."""
    chosen = [{name_key(member) for member in tally} for tally in votes.values()]
    unanimous = all(len(members) == 1 for members in chosen)
    return unanimous and len(set().union(*chosen)) == len(chosen)
