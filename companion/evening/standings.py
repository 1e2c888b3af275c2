"""The standings of an evening or a league: the games that count, added up for each person."""

from typing import Literal, NamedTuple

from companion.evening.people import Member, Roster
from companion.rules.ranking import ranked

RankBy = Literal["wins", "chips"]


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
    currencies: set[str]

    @property
    def currency(self) -> str | None:
        """The currency that the games were played for, or None unless there is exactly one."""
        return min(self.currencies) if len(self.currencies) == 1 else None


def standings_of(roster: Roster, rank_by: RankBy) -> Standings:
    """Rank the members. Those who tie share a place, and stay in alphabetical order."""

    def merit(row: MemberTotals) -> tuple[int, int]:
        return (row.won, row.net) if rank_by == "wins" else (row.net, row.won)

    totals = [_totals(member) for member in roster.members if member.played]
    rows = [row._replace(place=place) for place, row in ranked(totals, merit)]
    counted = [game for game in roster.games if game.counts]
    currencies = [
        game.listing.summary.currency
        for game in counted
        if game.listing and any(result.owed is not None for result in game.results.values())
    ]
    return Standings(rows, len(counted), len(currencies), rank_by, set(currencies))


def _totals(member: Member) -> MemberTotals:
    """Return a member's row in the standings, with its place still to be filled in."""
    results = [result for _, result in member.played]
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
