"""Who is who in a league: its players gathered into members, by name and by the banker's word."""

import hashlib
import secrets
from collections import ChainMap, defaultdict
from collections.abc import MutableMapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain, count
from typing import NamedTuple

from companion.leagues.types import MEMBER_ID_LENGTH, Fixture, Merger, Tie, Ties
from companion.rules.names import alphabetical, name_key
from companion.storage.types import Result
from companion.wording import words


class Appearance(NamedTuple):
    """One player in one game."""

    fixture: Fixture
    player: int
    name: str
    own_id: str
    """The member that they would be if none had been joined."""
    result: Result | None
    """None unless the night counts."""

    def tied(self, member: str, split_to: str | None = None) -> Tie:
        joined = self.fixture.summary.joined.get(self.player, 0)
        return Tie(name=self.name, member=member, split_to=split_to, joined=joined)


@dataclass(eq=False)
class Member:
    id: str
    appearances: list[Appearance]
    """Oldest first."""
    given_up: set[str]
    """The keys of names that lost out when members were joined."""
    note: str = ""
    """What tells them from another member of the same name."""

    @cached_property
    def name(self) -> str:
        return self.name_on(self.appearances)

    def name_on(self, nights: list[Appearance]) -> str:
        """As on the latest of these, unless that name was given up."""
        kept = (
            [each for each in some if name_key(each.name) not in self.given_up]
            for some in (nights, self.appearances)
        )
        named = next(filter(None, kept), nights) if self.given_up else nights
        return next((each for each in reversed(named) if each.result), named[-1]).name

    @cached_property
    def spellings(self) -> dict[str, Appearance]:
        """The latest use of each name that they have played under, by its key."""
        return {name_key(each.name): each for each in self.appearances}

    @cached_property
    def aliases(self) -> list[str]:
        own = name_key(self.name)
        return [each.name for key, each in self.spellings.items() if key != own]

    @cached_property
    def games(self) -> set[str]:
        return {each.fixture.code for each in self.appearances}

    def id_as(self, name: str) -> str:
        """The id to tie this name to, so that it goes with its spelling if a join is taken back."""
        spelt = self.spellings.get(name_key(name))
        return spelt.own_id if spelt else self.id


class Roll:
    """A league's members. The same nights and the same word from the banker give the same ids."""

    def __init__(self, fixtures: list[Fixture], mergers: Sequence[Merger] = ()) -> None:
        self.fixtures = fixtures
        self._merged: dict[str, str] = {}
        for merger in mergers:
            member, into = self._whole(merger.member), self._whole(merger.into)
            if member != into:
                self._merged[member] = into
        self._by_name: dict[str, str] = {}
        appearances = defaultdict(list)
        for fixture in fixtures:
            for member, appearance in self._seat(fixture).items():
                appearances[member].append(appearance)
        given_up = defaultdict(set)
        for merger in mergers:
            given_up[self._whole(merger.into)].add(name_key(merger.name))
        self._members = {
            key: Member(key, theirs, given_up[key]) for key, theirs in appearances.items()
        }
        self.members = sorted(self._members.values(), key=lambda each: alphabetical(each.name))
        _tell_namesakes_apart(self.members)

    def get(self, member_id: str) -> Member | None:
        """The member with this id, or the one that they have been joined to."""
        return self._members.get(self._whole(member_id))

    def called(self, name: str) -> list[Member]:
        """Those who have played under this name."""
        key = name_key(name)
        return [member for member in self.members if key in member.spellings]

    def in_game(self, code: str) -> dict[int, tuple[Member, Appearance]]:
        """By player's id."""
        return {
            each.player: (member, each)
            for member in self.members
            for each in member.appearances
            if each.fixture.code == code
        }

    def _whole(self, member_id: str) -> str:
        while member_id in self._merged:
            member_id = self._merged[member_id]
        return member_id

    def _seat(self, fixture: Fixture) -> dict[str, Appearance]:
        summary, ties = fixture.summary, fixture.ties
        results = {each.player: each for each in summary.results} if summary.counts else {}
        # Only a night that counts teaches the league a name, so no other can alter its table.
        by_name = self._by_name if summary.counts else ChainMap({}, self._by_name)
        players = [
            Appearance(fixture, n, name, _own_id(name, ties.get(n), by_name), results.get(n))
            for n, name in zip(summary.ids, summary.players, strict=True)
        ]
        seated = {self._whole(each.own_id): each for each in players}
        return seated if len(seated) == len(players) else self._kept_apart(players, ties)

    def _kept_apart(self, players: list[Appearance], ties: Ties) -> dict[str, Appearance]:
        """Two in one game have come to one member, so the weaker claim gets an id of its own."""
        seated: dict[str, Appearance] = {}
        for each in sorted(
            players, key=lambda e: (e.player not in ties, e.own_id in self._merged, e.name)
        ):
            spares = (_id_for(f"{name_key(each.name)}\n{number}") for number in count(2))
            own_id = next(i for i in chain([each.own_id], spares) if self._whole(i) not in seated)
            seated[self._whole(own_id)] = each._replace(own_id=own_id)
        return seated


@lru_cache(maxsize=4)
def remembered_roll(fixtures: tuple[Fixture, ...], mergers: tuple[Merger, ...]) -> Roll:
    return Roll(list(fixtures), mergers)


def _own_id(name: str, tie: Tie | None, by_name: MutableMapping[str, str]) -> str:
    key = name_key(name)
    if tie is None:
        return by_name.setdefault(key, _id_for(key))
    tied_to = tie.split_to or tie.member
    if tie.name == name or name_key(tie.name) == key:
        by_name.setdefault(key, tie.member)
        return tied_to
    # Renamed since: a name that the league knows mends a slip, and any other is a new spelling.
    return by_name.setdefault(key, tied_to)


def new_member_id() -> str:
    return secrets.token_hex(MEMBER_ID_LENGTH // 2)


@lru_cache(maxsize=4096)
def _id_for(key: str) -> str:
    """Ties and links hold these, so they must never be worked out in another way."""
    return hashlib.sha256(key.encode()).hexdigest()[:MEMBER_ID_LENGTH]


def _tell_namesakes_apart(members: list[Member]) -> None:
    namesakes = defaultdict(list)
    for member in members:
        namesakes[name_key(member.name)].append(member)
    for alike in (each for each in namesakes.values() if len(each) > 1):
        days = [words.date(member.appearances[0].fixture.started) for member in alike]
        for number, (member, day) in enumerate(zip(alike, days, strict=True), 1):
            member.note = f"since {day}" if days.count(day) == 1 else f"no. {number}"
