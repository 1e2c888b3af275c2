"""Which person a name means. That depends on the aliases alone, and never on other games."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from companion import codes
from companion.evening.scorecard import Scorecard
from companion.rules.names import name_key, same_name, told_apart


class Alias(NamedTuple):
    """The banker's word that a name means a certain person."""

    name: str
    member: str
    game: str = ""
    """The code of the one game or past result that it applies to. Empty if it applies to all."""

    @property
    def is_a_games_own(self) -> bool:
        """Whether it is kept with a game. Any other is kept with a league, even a past result's."""
        return codes.is_valid(self.game, codes.CODE_LENGTH)


class Aliases:
    """The aliases that apply to some games: their own, and those of their league.

    An alias from a name to the same name changes nobody, and only says how that name is spelt.
    """

    def __init__(self, aliases: Iterable[Alias] = ()) -> None:
        self._by_game_and_name: dict[tuple[str, str], Alias] = {}
        self._spellings: dict[str, Alias] = {}
        for alias in aliases:
            if not alias.game and same_name(alias.name, alias.member):
                self._spellings[name_key(alias.name)] = alias
            else:
                self._by_game_and_name[alias.game, name_key(alias.name)] = alias
        self._games = {game for game, _ in self._by_game_and_name}
        self._aliased_everywhere = {key for game, key in self._by_game_and_name if not game}
        self._ends: dict[Alias, str | None] = {}

    def __iter__(self) -> Iterator[Alias]:
        return chain(self._spellings.values(), self._by_game_and_name.values())

    def spelling(self, name: str) -> Alias | None:
        """Return the alias that says how this name is spelt, if the banker has given one."""
        return self._spellings.get(name_key(name))

    def get(self, name: str, game: str = "") -> Alias | None:
        """Return the league's alias for a name or, given a game's code, that game's own."""
        return self._by_game_and_name.get((game, name_key(name)))

    def follow(self, name: str) -> str:
        """Return the name that the league's aliases lead to from this one.

        An old database may hold a loop. A name that leads into one is left as it is.
        """
        current, followed = name, set()
        while (alias := self.get(current)) and alias not in followed and alias not in self._ends:
            followed.add(alias)
            current = alias.member
        # Remembering where each alias ends means that a long chain is walked only once.
        end = self._ends.get(alias) if alias else current
        self._ends.update(dict.fromkeys(followed, end))
        return end or name

    def members_in(self, game: str | None, players: Sequence[str]) -> list[str]:
        """Return the person that each player is, given the game's code if it has one.

        This is the one answer to who is who. The game's own aliases apply, and then the league's.
        """
        names = told_apart(players)
        if game and game in self._games:
            names = _without_clashes(names, [self.in_game(game, name) for name in names])
        if not self._aliased_everywhere.isdisjoint(map(name_key, names)):
            names = _without_clashes(names, [self.follow(name) for name in names])
        return names

    def members_of(self, game: Scorecard) -> dict[str, str]:
        """Return each player's person. Once a game counts, those who never played are left out."""
        names = dict(zip(game.players, told_apart(game.players), strict=True))
        players = [player for player in game.players if player in game.results or not game.counts]
        members = self.members_in(game.code, [names[player] for player in players])
        return dict(zip(players, members, strict=True))

    def in_game(self, game: str, name: str) -> str:
        """Return the name that a game's own aliases make of this one."""
        alias = self.get(name, game)
        return alias.member if alias else name


def _without_clashes(before: list[str], after: list[str]) -> list[str]:
    """Return `after`, except that players who would share a name keep the ones they had before."""
    while True:
        uses = Counter(name_key(name) for name in after)
        if len(uses) == len(after):
            return after
        after = [
            old if uses[name_key(new)] > 1 else new for old, new in zip(before, after, strict=True)
        ]
