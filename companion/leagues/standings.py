"""A league's table: the games that count, added up by member."""

from collections.abc import Iterable
from typing import NamedTuple

from companion.leagues.members import Member, Roster
from companion.leagues.types import LeagueGame, RankBy


class MemberTotals(NamedTuple):
    place: int
    member: Member
    played: int
    won: int
    net: int
    best: int
    pence: int
    """What they won or lost in the games that were for money."""


class Standings(NamedTuple):
    rows: list[MemberTotals]
    games: int
    """How many games were counted."""
    games_for_money: int
    rank_by: RankBy
    currency: str | None
    """None if no game was for money, or if they were not all in one currency."""

    @property
    def leaders(self) -> list[MemberTotals]:
        return [row for row in self.rows if row.place == 1]


def standings_of(roster: Roster, rank_by: RankBy) -> Standings:
    """Rank the members. Those who tie share a place, and stay in alphabetical order."""

    def merit(row: MemberTotals) -> tuple[int, int]:
        return (row.won, row.net) if rank_by == "wins" else (row.net, row.won)

    totals = [row for member in roster.members if (row := _totals(member))]
    places: dict[tuple[int, int], int] = {}
    rows = [
        row._replace(place=places.setdefault(merit(row), position))
        for position, row in enumerate(sorted(totals, key=merit, reverse=True), 1)
    ]
    counted = [game for game in roster.games if game.counts]
    currencies = _currencies(counted)
    currency = currencies[0] if len(set(currencies)) == 1 else None
    return Standings(rows, len(counted), len(currencies), rank_by, currency)


def _totals(member: Member) -> MemberTotals | None:
    """Return a member's row without its place, or None if none of their games counts."""
    results = [appearance.result for appearance in member.appearances if appearance.result]
    if not results:
        return None
    nets = [result.net for result in results]
    return MemberTotals(
        place=0,
        member=member,
        played=len(results),
        won=sum(result.won for result in results),
        net=sum(nets),
        best=max(nets),
        pence=sum(result.owed or 0 for result in results),
    )


def _currencies(games: Iterable[LeagueGame]) -> list[str]:
    """Return the currency of each game that was for money."""
    return [
        game.listing.summary.currency
        for game in games
        if game.listing and any(result.owed is not None for result in game.results.values())
    ]
