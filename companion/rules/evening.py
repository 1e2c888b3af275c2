"""Adding up the games of one evening. Players with the same name are one person."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from companion.rules import settle
from companion.rules.names import name_key
from companion.rules.standings import standings, winners
from companion.rules.table import Table


class Person(NamedTuple):
    name: str
    """As the latest of their games spells it."""
    place: int | None
    """None for somebody who was seated, but never played."""
    net: int
    games_won: int
    left_early: bool
    """Whether they left in a game, or before the latest, and so may have paid at the door."""


def people(tables: Sequence[Table]) -> dict[str, Person]:
    """Return everyone in these finished games, best first, by `name_key`.

    They are ranked by net chips, and then by games won. Those who tie share a place.
    """
    names: dict[str, str] = {}
    net: Counter[str] = Counter()
    won: Counter[str] = Counter()
    played, left = set(), set()
    for table in tables:
        first = winners(table)
        for row in standings(table):
            key = name_key(row.player.name)
            names[key] = row.player.name
            net[key] += row.net
            if row in first:
                won[key] += 1
            if row.player.id in table.played:
                played.add(key)
            if row.player.away == "gone":
                left.add(key)
    in_latest = {name_key(player.name) for player in tables[-1].players} if tables else set()

    def merit(key: str) -> tuple[bool, int, int]:
        return key in played, net[key], won[key]

    ranked = sorted(names, key=merit, reverse=True)
    merits = [merit(key) for key in ranked]
    return {
        key: Person(
            name=names[key],
            place=merits.index(merit(key)) + 1 if key in played else None,
            net=net[key],
            games_won=won[key],
            left_early=key in left or key not in in_latest,
        )
        for key in ranked
    }


def by_currency(tables: Mapping[int, Table]) -> dict[str, dict[int, Table]]:
    """Sort the games that are for money into their currencies, which cannot be added together."""
    sorted_games: dict[str, dict[int, Table]] = {}
    for number, table in tables.items():
        if table.terms.chip_value:
            sorted_games.setdefault(table.terms.currency, {})[number] = table
    return sorted_games


def owed(tables: Sequence[Table]) -> Counter[str]:
    """Return the pence due to each person, by `name_key`, from finished games in one currency."""
    due: Counter[str] = Counter()
    for table in tables:
        for player, pence in settle.owed(table).items():
            due[name_key(table.player(player).name)] += pence
    return due
