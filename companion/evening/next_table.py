"""Matching the players of a new game with the people who are already in the evening."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from companion.evening import names
from companion.evening.aliases import Alias, Aliases
from companion.evening.evening import Evening, Person, Sitting
from companion.game.game import Game
from companion.game.silks import Silks
from companion.rules.names import name_key
from companion.storage.dates import date_of_evening, now


class NextTable(NamedTuple):
    """The players of a game that "Play again" is about to start, and the game that it follows."""

    evening: Evening
    previous: Game
    players: Sequence[str]
    """The new game's players by name, in the order of the ids that they will have."""
    regulars: Collection[Person] = ()
    """The people who have played in the league on other dates."""
    same_as: Mapping[str, Person] = {}
    """A map from a new name to the person in the evening who the banker says is using it."""

    @property
    def is_same_evening(self) -> bool:
        return self.previous.date == date_of_evening(now())

    def people(self) -> list[Person]:
        """Return the person id of each of the new game's players, in the order of `players`."""
        code = self.previous.code
        league = [alias for alias in self.evening.aliases[code] if not alias.game]
        members = Aliases(league + self._inherited_aliases()).members_in(code, self.players)
        return [
            self.same_as.get(name, name_key(member))
            for name, member in zip(self.players, members, strict=True)
        ]

    def is_in_doubt(self, name: str, replaced: Sitting) -> bool:
        """Return whether the banker must be asked if `name` is the same person as `replaced`."""
        people = self.people()
        person = people[self.players.index(name)]
        is_newcomer = person not in self.evening.people and names.is_new(
            self.evening, replaced, name
        )
        both_regulars = person in self.regulars and replaced.person in self.regulars
        has_gone = replaced.person not in people
        return self.is_same_evening and has_gone and is_newcomer and not both_regulars

    def aliases(self, code: str) -> list[Alias]:
        """Return the aliases to store with the new game. `code` is the new game's code."""
        aliases = [alias._replace(game=code) for alias in self._inherited_aliases()]
        for name, person in self.same_as.items():
            aliases += names.same_person(self.evening, person, name, code, person in self.regulars)
        return aliases

    def silks(self) -> Silks:
        """Return the new game's silks. Everyone who stays at the table keeps their own."""
        people = self.people()
        kept: dict[Person, int] = {}
        # The game before has first claim. Somebody who missed it gets theirs back if it is free.
        latest_first = reversed(self.evening.sittings)
        for each in sorted(latest_first, key=lambda each: each.game.code != self.previous.code):
            worn = each.game.silks.of(each.player)
            if each.person in people and each.person not in kept and worn not in kept.values():
                kept[each.person] = worn
        table_before = len(self.previous.table.players)
        return self.previous.silks.handed_on(table_before, [kept.pop(p, None) for p in people])

    def new_ids(self, game: str) -> dict[int, int]:
        """Map player ids in the earlier `game` to ids in the new game, for those in both games."""
        ids = {person: player for player, person in enumerate(self.people(), 1)}
        sittings = self.evening.sittings_in(game)
        return {each.player: ids[each.person] for each in sittings if each.person in ids}

    def _inherited_aliases(self) -> list[Alias]:
        """Return the aliases that the new game copies from the game before.

        An alias is copied if its name is in the new game. On the same evening, an absent player's
        alias is copied too, in case they come back, unless somebody else has that name.
        """
        staying = {name_key(name) for name in self.players}

        def still_applies(key: str) -> bool:
            return key in staying or (self.is_same_evening and key not in self.evening.people)

        code = self.previous.code
        own = (alias for alias in self.evening.aliases[code] if alias.game == code)
        return [alias for alias in own if still_applies(name_key(alias.name))]
