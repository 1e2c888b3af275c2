"""The banker's word on who is who: what a join or a split stores, and which splits stand."""

from collections import defaultdict
from typing import NamedTuple

from companion.leagues.members import Appearance, Member, Roll, new_member_id
from companion.leagues.types import Merger, Tie
from companion.rules.errors import Refusal
from companion.wording import words


class Ruling(NamedTuple):
    ties: dict[str, dict[int, Tie]]
    """By game's code."""
    merger: Merger | None = None


class Split(NamedTuple):
    appearance: Appearance
    member: Member


def strangers_to(roll: Roll, member: Member) -> list[Member]:
    """Those who never sat in a game with this member, and so could be the same person."""
    games = member.games
    return [other for other in roll.members if games.isdisjoint(other.games)]


def join(member: Member, into: Member) -> Ruling:
    if member is into:
        return Ruling({})
    games = into.games
    if met := [each.fixture for each in member.appearances if each.fixture.code in games]:
        raise Refusal(
            f"{words.listed([member.name, into.name])} sat in one game on "
            f"{words.date(met[-1].started)}, so they are two people.",
            "other",
        )
    merger = Merger(member=member.id, name=member.name, into=into.id, into_name=into.name)
    return Ruling(_held(member, into), merger)


def split(member: Member, night: Appearance, to: Member | None) -> Ruling:
    """Give one of a member's nights to another member, or to somebody new."""
    if to is member or (to is None and len(member.appearances) == 1):
        return Ruling({})
    code = night.fixture.code
    if to and code in to.games:
        raise Refusal(f"{words.isolated(to.name)} had another seat in that game.", "other")
    before = night.fixture.ties.get(night.player)
    was = before.member if before and before.split_to else night.own_id
    now = to.id_as(night.name) if to else new_member_id()
    ties = _held(member)
    ties[code][night.player] = night.tied(was, split_to=now)
    return Ruling(ties)


def unsplit(night: Appearance) -> Ruling:
    if not (tie := night.fixture.ties.get(night.player)) or not tie.split_to:
        return Ruling({})
    return Ruling({night.fixture.code: {night.player: night.tied(tie.member)}})


def splits(roll: Roll) -> list[Split]:
    """The latest night first."""
    found = [
        Split(each, member)
        for member in roll.members
        for each in member.appearances
        if (tie := each.fixture.ties.get(each.player)) and tie.split_to
    ]
    return sorted(found, key=lambda each: each.appearance.fixture.started, reverse=True)


def _held(*members: Member) -> dict[str, dict[int, Tie]]:
    """Tie down the nights that are these members' by name alone, so that a rename keeps them."""
    ties: dict[str, dict[int, Tie]] = defaultdict(dict)
    for member in members:
        for each in member.appearances:
            if each.player not in each.fixture.ties:
                ties[each.fixture.code][each.player] = each.tied(each.own_id)
    return ties
