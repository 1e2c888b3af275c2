"""Who is ahead."""

from typing import NamedTuple

from companion.rules import betting, moves
from companion.rules.chips import CENTRE
from companion.rules.play import play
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


def on_horses(table: Table) -> int:
    return sum(table.chips[horse] for horse in table.terms.horses)


def unclaimed(table: Table) -> int:
    return table.chips[CENTRE] + on_horses(table)


def face_up_deal_matters(table: Table) -> bool:
    """Whether the chips left on the horses of a finished game could change first place."""
    if table.phase != "finished":
        return False
    loaded = [horse for horse in table.terms.horses if table.chips[horse]]
    winners = {standing.player.id for standing in leaders(table)}
    # If any deal changes the winners, so does one that gives a single player everything.
    for player in table.present if loaded else ():
        swept = table
        for horse in loaded:
            swept = play(swept, moves.Horse(player=player.id, horse=horse)).table
        if {standing.player.id for standing in leaders(swept)} != winners:
            return True
    return False
