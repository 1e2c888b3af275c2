"""Grouping the players of several games into people, using their names and aliases."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

from companion.evening.aliases import Aliases
from companion.evening.scorecard import Scorecard
from companion.rules.names import alphabetical, name_key, same_name, told_apart
from companion.storage.summary import Result


class Appearance(NamedTuple):
    """One player in one game."""

    game: Scorecard
    name: str
    """What they were called in that game."""
    result: Result | None
    """How they did in the game, or None if the game does not count."""


class Played(NamedTuple):
    game: Scorecard
    result: Result


@dataclass(eq=False)
class Member:
    """One person, with all their games in an evening or a league."""

    name: str
    appearances: list[Appearance] = field(default_factory=list)
    """The games that they sat in, oldest first."""

    @property
    def id(self) -> str:
        return id_of(self.name)

    @property
    def played(self) -> list[Played]:
        """This member's games that count, each with their result, oldest first."""
        return [Played(game, result) for game, _, result in self.appearances if result]

    @property
    def other_names(self) -> list[str]:
        """The other names that they have played under."""
        spellings = {name_key(appearance.name): appearance.name for appearance in self.appearances}
        return [name for name in spellings.values() if not same_name(name, self.name)]

    def appearance_in(self, game_code: str) -> Appearance | None:
        return next((each for each in self.appearances if each.game.code == game_code), None)

    def games_with(self, other: "Member") -> list[Scorecard]:
        """Return the games that count and that both this member and `other` played in."""
        theirs = {game.code for game, _ in other.played}
        return [game for game, _ in self.played if game.code in theirs]


class Roster:
    """The games of an evening or a league, oldest first, and the people who sat in them."""

    def __init__(self, games: Iterable[Scorecard], aliases: Aliases) -> None:
        self.games = list(games)
        self.aliases = aliases
        self._by_key: dict[str, Member] = {}
        for game in self.games:
            if not game.repeats:
                self._add_appearances(game)
        for member in self._by_key.values():
            spelling = aliases.spelling(member.name)
            member.name = spelling.member if spelling else _latest_spelling(member)
        self.members = sorted(self._by_key.values(), key=lambda member: alphabetical(member.name))

    def named(self, name: str) -> Member | None:
        """Return the member who has this name. No alias is followed."""
        return self._by_key.get(name_key(name))

    def meant_by(self, name: str) -> Member | None:
        """Return the member that this name stands for, following any aliases."""
        return self.named(self.aliases.follow(name))

    def with_id(self, member_id: str) -> Member | None:
        """Return the member with this id, or None. A former name's id works too, for old links."""
        for member in self.members:
            if member.id == member_id:
                return member
        for alias in self.aliases:
            if not alias.game and id_of(alias.name) == member_id:
                return self.meant_by(alias.name)
        return None

    def winners_of(self, game: Scorecard) -> list[str]:
        """Return the names of the members who won `game`. It must be one of this roster's games."""
        members = self.aliases.members_of(game).items()
        winners = [member for player, member in members if game.counts and game.results[player].won]
        return [self._by_key[name_key(member)].name for member in winners]

    def _add_appearances(self, game: Scorecard) -> None:
        names = dict(zip(game.players, told_apart(game.players), strict=True))
        for player, member_name in self.aliases.members_of(game).items():
            result = game.results.get(player)
            if result is None and self.aliases.get(member_name):
                continue  # They have been merged with another at this unfinished table.
            key = name_key(member_name)
            if key not in self._by_key:
                self._by_key[key] = Member(member_name)
            self._by_key[key].appearances.append(Appearance(game, names[player], result))


def id_of(name: str) -> str:
    """Return the id for the URL of a member's page. Changing the hash would break saved links."""
    return hashlib.sha256(name_key(name).encode()).hexdigest()[:10]


def in_one_case(name: str) -> bool:
    """Whether a name is all in lower case or all in capitals, as it is when typed in haste."""
    return name.islower() or name.isupper()


def _latest_spelling(member: Member) -> str:
    """Return the member's name as it was most recently typed in mixed case.

    A spelling from a game that counts is preferred. If the name was only ever typed in all lower
    case or all capitals, return `member.name`.
    """
    counting = (each for each in reversed(member.appearances) if each.result)
    for each in chain(counting, reversed(member.appearances)):
        if same_name(each.name, member.name) and not in_one_case(each.name):
            return each.name
    return member.name
