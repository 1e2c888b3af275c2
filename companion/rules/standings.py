"""Who is ahead, and by how much."""

from typing import NamedTuple

from companion.rules import betting
from companion.rules.chips import CENTRE
from companion.rules.ranking import ranked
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
    """Return everyone, best first. Players who tie share a place, and stay in seat order."""
    chips = betting.shown(table)

    def merit(player: Player) -> tuple[bool, bool, int]:
        """Return the key that ranks a player: (has played, is still in, score)."""
        played = not never_played(table, player)
        if table.terms.format == "rounds":
            return (played, True, chips[player.id] - player.bought)
        if player.away:
            return (played, False, player.dropped_after)
        return (played, True, chips[player.id])

    return [
        Standing(place, player, chips[player.id], table.status(player))
        for place, player in ranked(table.players, merit)
    ]


def never_played(table: Table, player: Player) -> bool:
    """Return whether this player has played no round of a game that is under way or finished."""
    return (table.got_going or table.phase == "finished") and player.id not in table.played


def anyone_topped_up(table: Table) -> bool:
    """Return whether anyone has a loan. If so, the player with most chips may not be winning."""
    return any(player.bought != table.terms.starting_chips for player in table.players)


def never_got_going(table: Table) -> bool:
    return table.phase == "finished" and not table.got_going


def finished_without(table: Table, player: Player) -> bool:
    """Return whether the game has finished without this player taking part in any round."""
    return table.phase == "finished" and never_played(table, player)


def did_not_play(table: Table, row: Standing) -> bool:
    """Return whether this player has played no round, although other players have."""
    return table.got_going and never_played(table, row.player)


def shown_place(table: Table, row: Standing) -> int | None:
    """Return the place to show for a player, or None for no place.

    There is none if the others played without them, or if the game finished before it got going.
    """
    return None if never_got_going(table) or did_not_play(table, row) else row.place


def winners(table: Table) -> list[Standing]:
    """Return the winners, or an empty list if the game is unfinished or never got going."""
    return leaders(table) if table.phase == "finished" and table.got_going else []


def leaders(table: Table) -> list[Standing]:
    """Return everyone in first place."""
    return [standing for standing in standings(table) if standing.place == 1]


def unclaimed(table: Table) -> int:
    """Return the chips that are in the centre or on the horses, and so are nobody's."""
    return table.chips[CENTRE] + table.on_horses
