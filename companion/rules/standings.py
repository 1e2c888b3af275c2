"""Who is ahead."""

from typing import NamedTuple

from companion.rules import betting
from companion.rules.chips import CENTRE
from companion.rules.table import Player, Status, Table


class Standing(NamedTuple):
    place: int
    player: Player
    chips: int
    status: Status

    @property
    def net(self) -> int:
        return self.chips - self.player.bought


def standings(table: Table) -> list[Standing]:
    """Best first. Ties share a place, and stay in seat order."""
    chips = betting.shown(table)

    def merit(player: Player) -> tuple[int, int]:
        if table.terms.format == "rounds":
            return (1, chips[player.id] - player.bought)
        return (0, player.dropped_after) if player.away else (1, chips[player.id])

    ranked = sorted(table.players, key=merit, reverse=True)
    merits = [merit(player) for player in ranked]
    return [
        Standing(merits.index(score) + 1, player, chips[player.id], table.status(player))
        for player, score in zip(ranked, merits, strict=True)
    ]


def leaders(table: Table) -> list[Standing]:
    """Everyone in first place: the winners, once the game is over."""
    return [standing for standing in standings(table) if standing.place == 1]


def unclaimed(table: Table) -> int:
    return table.chips[CENTRE] + table.on_horses
