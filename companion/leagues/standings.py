"""A league's table: the games that count, added up by member."""

from collections.abc import Iterable
from typing import NamedTuple

from companion.leagues.members import Member, Members
from companion.leagues.types import LeagueGame
from companion.results.spreadsheets import as_csv
from companion.wording import words


class Row(NamedTuple):
    place: int
    member: Member
    played: int
    won: int
    net: int
    best: int


class Standings(NamedTuple):
    rows: list[Row]
    games: int
    """How many games were counted."""


def year_of(game: LeagueGame) -> int:
    return words.local(game.started).year


def in_year(games: list[LeagueGame], year: int | None) -> list[LeagueGame]:
    return [game for game in games if year_of(game) == year] if year else games


def years_of(games: Iterable[LeagueGame]) -> list[int]:
    return sorted({year_of(game) for game in games if game.summary.counts}, reverse=True)


def standings_of(members: Members) -> Standings:
    """Rank the members by games won and then by chips. Those who tie share a place."""
    totals = [row for member in members.all if (row := _totals(member))]
    totals.sort(key=_merit, reverse=True)
    merits = [_merit(row) for row in totals]
    rows = [row._replace(place=merits.index(_merit(row)) + 1) for row in totals]
    return Standings(rows, sum(game.summary.counts for game in members.games))


def standings_csv(standings: Standings) -> bytes:
    header = ("Place", "Player", "Nights played", "Nights won", "Net chips", "Best night")
    rows = [
        (row.place, row.member.name, row.played, row.won, row.net, row.best)
        for row in standings.rows
    ]
    return as_csv([header, *rows])


def _totals(member: Member) -> Row | None:
    """Return a member's row without its place, or None if none of their games counts."""
    results = [seat.result for seat in member.seats if seat.result]
    if not results:
        return None
    nets = [result.net for result in results]
    won = sum(result.won for result in results)
    return Row(0, member, played=len(nets), won=won, net=sum(nets), best=max(nets))


def _merit(row: Row) -> tuple[int, int]:
    return row.won, row.net
