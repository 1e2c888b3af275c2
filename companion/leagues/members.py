"""A league's players, gathered into members by their names and the league's aliases."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from companion.leagues.aliases import Aliases
from companion.leagues.types import LeagueGame
from companion.rules.names import alphabetical, name_key, same_name, told_apart
from companion.storage.summary import Result


class Appearance(NamedTuple):
    """One player in one game."""

    game: LeagueGame
    name: str
    """What they were called in that game."""
    result: Result | None
    """None unless the game counts."""


@dataclass(eq=False)
class Member:
    name: str
    appearances: list[Appearance] = field(default_factory=list)
    """Oldest first."""

    @property
    def id(self) -> str:
        return id_of(self.name)

    @property
    def other_names(self) -> list[str]:
        """The other names that they have played under."""
        spellings = {name_key(appearance.name): appearance.name for appearance in self.appearances}
        return [name for name in spellings.values() if not same_name(name, self.name)]

    def appearance_in(self, game_code: str) -> Appearance | None:
        return next(
            (appearance for appearance in self.appearances if appearance.game.code == game_code),
            None,
        )

    def games_with(self, other: "Member") -> list[LeagueGame]:
        theirs = {appearance.game.code for appearance in other.appearances}
        return [
            appearance.game for appearance in self.appearances if appearance.game.code in theirs
        ]


class Roster:
    """A league's games, or one period's, oldest first, and the members who sat in them."""

    def __init__(self, games: Iterable[LeagueGame], aliases: Aliases) -> None:
        self.games = list(games)
        self.aliases = aliases
        self._by_key: dict[str, Member] = {}
        for game in self.games:
            if not game.repeats:
                self._add_appearances(game)
        for member in self._by_key.values():
            member.name = _latest_spelling(member)
        self.members = sorted(self._by_key.values(), key=lambda member: alphabetical(member.name))

    def named(self, name: str) -> Member | None:
        """Return the member who has this name. No alias is followed."""
        return self._by_key.get(name_key(name))

    def meant_by(self, name: str) -> Member | None:
        """Return the member that a player with this name would count for."""
        return self.named(self.aliases.follow(name))

    def with_id(self, member_id: str) -> Member | None:
        """Return the member whose name or earlier name has this id, so that old links work."""
        for member in self.members:
            if member.id == member_id:
                return member
        for alias in self.aliases:
            if not alias.game and id_of(alias.name) == member_id:
                return self.meant_by(alias.name)
        return None

    def winners_of(self, game: LeagueGame) -> list[str]:
        """Return the names of the members who won this game, which must be one of `games`."""
        members = self.aliases.members_in(game.code, game.players)
        return [
            self._by_key[name_key(member)].name
            for player, member in zip(game.players, members, strict=True)
            if player in game.results and game.results[player].won
        ]

    def _add_appearances(self, game: LeagueGame) -> None:
        names = told_apart(game.players)
        member_names = self.aliases.members_in(game.code, names)
        for player, name, member_name in zip(game.players, names, member_names, strict=True):
            result = game.results.get(player)
            if game.counts and result is None:
                continue  # They were seated, but never played.
            key = name_key(member_name)
            if key not in self._by_key:
                self._by_key[key] = Member(member_name)
            self._by_key[key].appearances.append(Appearance(game, name, result))


def id_of(name: str) -> str:
    """Return what stands for a member in their page's address. Saved links depend on it."""
    return hashlib.sha256(name_key(name).encode()).hexdigest()[:10]


def _latest_spelling(member: Member) -> str:
    """Return a member's name as they last played under it, preferring a game that counts."""
    key = name_key(member.name)
    under_own_name = [
        appearance for appearance in member.appearances if name_key(appearance.name) == key
    ]
    appearances = [
        appearance for appearance in under_own_name if appearance.result
    ] or under_own_name
    return appearances[-1].name if appearances else member.name
