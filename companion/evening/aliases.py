"""Working out which person a player's name stands for, from the banker's aliases."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from companion import codes
from companion.evening.scorecard import Scorecard
from companion.rules.names import name_key, same_name, told_apart


class Alias(NamedTuple):
    """A note from the banker that `name` stands for the person called `member`."""

    name: str
    member: str
    game: str = ""
    """The code of the game or past result that the alias applies to, or "" for a whole league."""

    @property
    def is_a_games_own(self) -> bool:
        """Whether this alias is stored with a game, and not with a league."""
        return codes.is_valid(self.game, codes.CODE_LENGTH)


class Aliases:
    """A lookup of aliases, both those for single games and those for a whole league.

    A league's alias that maps a name to the same name only sets how that name is spelt.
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
        """Return the alias for this name in one game or, with no `game`, in the whole league."""
        return self._by_game_and_name.get((game, name_key(name)))

    def follow(self, name: str) -> str:
        """Follow the league's aliases from `name`, and return the name at the end of the chain.

        If the aliases form a loop, as they may in an old database, return `name` unchanged.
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
        """Return the players' names in the same order, with aliases applied.

        This is the only place that decides who is who. It applies the game's own aliases, and then
        the league's. `game` is the game's code, or None if it has not been started.
        """
        names = told_apart(players)
        if game and game in self._games:
            names = _without_clashes(names, [self.in_game(game, name) for name in names])
        if not self._aliased_everywhere.isdisjoint(map(name_key, names)):
            names = _without_clashes(names, [self.follow(name) for name in names])
        return names

    def members_of(self, game: Scorecard) -> dict[str, str]:
        """Map each player's name in the game to their name once aliases have been applied.

        If the game counts, anybody who was seated but never played is left out.
        """
        names = dict(zip(game.players, told_apart(game.players), strict=True))
        players = [player for player in game.players if player in game.results or not game.counts]
        members = self.members_in(game.code, [names[player] for player in players])
        return dict(zip(players, members, strict=True))

    def in_game(self, game: str, name: str) -> str:
        """Return `name` with this game's own alias applied, if any. Ignore the league's aliases."""
        alias = self.get(name, game)
        return alias.member if alias else name


def _without_clashes(before: list[str], after: list[str]) -> list[str]:
    """Return the names in `after`, with no duplicates.

    Each name that has a duplicate is put back to the name at the same index in `before`.
    """
    while True:
        uses = Counter(name_key(name) for name in after)
        if len(uses) == len(after):
            return after
        after = [
            old if uses[name_key(new)] > 1 else new for old, new in zip(before, after, strict=True)
        ]
