"""The nights that count, added up by member."""

from collections.abc import Iterable
from typing import NamedTuple

from companion.leagues.members import Appearance, Member, Roll
from companion.leagues.types import Fixture
from companion.results.spreadsheets import as_csv
from companion.rules.names import alphabetical
from companion.wording import words


class Line(NamedTuple):
    place: int
    name: str
    played: int
    won: int
    net: int
    best: int
    member: Member


class LeagueTable(NamedTuple):
    lines: list[Line]
    nights: int


def year_of(fixture: Fixture) -> int:
    """By the laptop's calendar, which is the club's."""
    return words.local(fixture.started).year


def in_year(fixtures: list[Fixture], year: int | None) -> list[Fixture]:
    return [each for each in fixtures if year_of(each) == year] if year else fixtures


def years_of(fixtures: Iterable[Fixture]) -> list[int]:
    return sorted({year_of(each) for each in fixtures if each.summary.counts}, reverse=True)


def table_of(roll: Roll, fixtures: Iterable[Fixture]) -> LeagueTable:
    """Over these of the roll's games, ranked by nights won and then by net chips."""
    counted = {each for each in fixtures if each.summary.counts}
    lines = [
        _line(member, nights)
        for member in roll.members
        if (nights := [each for each in member.appearances if each.fixture in counted])
    ]
    lines.sort(key=lambda line: (-line.won, -line.net, alphabetical(line.name)))
    places: dict[tuple[int, int], int] = {}
    placed = [
        line._replace(place=places.setdefault((line.won, line.net), number))
        for number, line in enumerate(lines, 1)
    ]
    return LeagueTable(placed, len(counted))


def _line(member: Member, nights: list[Appearance]) -> Line:
    results = [each.result for each in nights if each.result]
    nets = [result.net for result in results]
    won = sum(result.won for result in results)
    return Line(0, member.name_on(nights), len(nets), won, sum(nets), max(nets), member)


def league_csv(table: LeagueTable) -> bytes:
    header = ("Place", "Player", "Nights played", "Nights won", "Net chips", "Best night")
    rows = [(e.place, e.name, e.played, e.won, e.net, e.best) for e in table.lines]
    return as_csv([header, *rows])
