"""Who the players of a new game are, to the evening of the game that "Play again" came from."""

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
    """The players of a game that is about to start, beside the game before it."""

    evening: Evening
    previous: Game
    players: Sequence[str]
    """Their names, in the order of the ids that they will have."""
    regulars: Collection[Person] = ()
    """Those who have played in the league on other dates."""
    same_as: Mapping[str, Person] = {}
    """For each new name that the banker says is somebody in the evening, who that is."""

    @property
    def is_same_evening(self) -> bool:
        return self.previous.date == date_of_evening(now())

    def people(self) -> list[Person]:
        """Return who each player is, in the order of `players`."""
        code = self.previous.code
        league = [alias for alias in self.evening.aliases[code] if not alias.game]
        members = Aliases(league + self._inherited_aliases()).members_in(code, self.players)
        return [
            self.same_as.get(name, name_key(member))
            for name, member in zip(self.players, members, strict=True)
        ]

    def is_in_doubt(self, name: str, replaced: Sitting) -> bool:
        """Return whether a name that is in the place of another may still be the same person."""
        people = self.people()
        person = people[self.players.index(name)]
        is_newcomer = person not in self.evening.people and names.is_new(
            self.evening, replaced, name
        )
        both_regulars = person in self.regulars and replaced.person in self.regulars
        has_gone = replaced.person not in people
        return self.is_same_evening and has_gone and is_newcomer and not both_regulars

    def aliases(self, code: str) -> list[Alias]:
        """Return the aliases to store with the new game, which has this code."""
        aliases = [alias._replace(game=code) for alias in self._inherited_aliases()]
        for name, person in self.same_as.items():
            aliases += names.same_person(self.evening, person, name, code, person in self.regulars)
        return aliases

    def silks(self) -> Silks:
        """Return the silks, in which everyone who stays at the table keeps their own."""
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
        """Return the new id of each player of this game who plays again, by their old one."""
        ids = {person: player for player, person in enumerate(self.people(), 1)}
        sittings = (each for each in self.evening.sittings if each.game.code == game)
        return {each.player: ids[each.person] for each in sittings if each.person in ids}

    def _inherited_aliases(self) -> list[Alias]:
        """Return those of the last game's aliases that the new game takes over.

        It takes those for the names that stay. Within an evening it also takes any for a name that
        is nobody else's, in case that player comes back later.
        """
        staying = {name_key(name) for name in self.players}

        def still_applies(key: str) -> bool:
            return key in staying or (self.is_same_evening and key not in self.evening.people)

        code = self.previous.code
        own = (alias for alias in self.evening.aliases[code] if alias.game == code)
        return [alias for alias in own if still_applies(name_key(alias.name))]
