"""Which phone may bet for which player. None of this is in the log."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from companion.rules.errors import Illegal
from companion.rules.log import GameLog

SeatStatus = Literal["closed", "free", "held", "taken", "holds another"]
"""Whether a phone can bet for the player that it has picked.

It can if the seat is "free", or "held" by this phone. It cannot if betting from phones is
"closed", if the seat is "taken" by another phone, or if this phone "holds another".
"""


class SeatClaim(NamedTuple):
    """A phone's claim to bet for one player."""

    player: int
    joined: int
    """The `seq` of the move that added the player, or 0 if they were in the setup.

    Undoing a join frees the player's id for somebody else, so the id alone is not enough.
    """
    phone: str
    since: int = 0
    """The `seq` of the first move after the claim was made.

    The claim ends if the player leaves at that move or a later one.
    """
    freed: int | None = None
    """The game's version when the banker freed the seat, or None if they have not."""

    def ended(self, log: GameLog) -> int | None:
        """Return the game's version when this claim ended, or None if it is still in force.

        A claim ends when the banker frees the seat or the player leaves.
        """
        if self.freed is not None:
            return self.freed
        left = log.last_left(self.player)
        return left if left is not None and left >= self.since else None


class Seating(NamedTuple):
    open: bool = False
    """Whether the banker lets players bet from their phones."""
    seats: tuple[SeatClaim, ...] = ()

    def held(self, log: GameLog) -> dict[int, SeatClaim]:
        """Return the claims that are in force, by player's id."""
        return {seat.player: seat for seat in self._claims(log) if seat.ended(log) is None}

    def seat_of(self, log: GameLog, phone: str) -> int | None:
        """Return the player whose seat this phone holds, if any."""
        for seat in self.held(log).values():
            if seat.phone == phone:
                return seat.player
        return None

    def seat_status(self, log: GameLog, phone: str, player: int) -> SeatStatus:
        if not self.open:
            return "closed"
        if own := self.seat_of(log, phone):
            return "held" if own == player else "holds another"
        return "taken" if player in self.held(log) else "free"

    def claim(self, log: GameLog, phone: str, player: int) -> "Seating":
        """Return the seating with this phone in this player's seat, or raise `Illegal`."""
        status = self.seat_status(log, phone, player)
        if objection := objection_to_betting(status, log.table.player(player).name):
            raise Illegal(objection)
        if status == "held":
            return self
        seat = SeatClaim(player, log.joined(player) or 0, phone, log.version + 1)
        others = [old for old in self._claims(log) if old.player != player and old.phone != phone]
        return self._replace(seats=(*others, seat))

    def free(self, log: GameLog, player: int) -> "Seating":
        seat = self.held(log).get(player)
        if seat is None:
            return self
        others = [other for other in self.seats if other != seat]
        return self._replace(seats=(*others, seat._replace(freed=log.version)))

    def just_freed(self, log: GameLog) -> list[int]:
        """Return the ids of the players whose seats have only just been freed.

        Either they left with the latest move, or the banker has freed the seat since that move.
        """
        return [seat.player for seat in self._claims(log) if seat.ended(log) == log.version]

    def lost_seat(self, log: GameLog, phone: str) -> int | None:
        """Return the id of the player whose seat this phone has lost, or None."""
        for seat in self._claims(log):
            if seat.phone == phone and seat.ended(log) is not None:
                return seat.player
        return None

    def just_claimed(self, log: GameLog) -> list[int]:
        """Return the ids of the players whose seats have only just been claimed by a phone.

        Either that phone made the latest move as it claimed the seat, or no move has been made
        since the claim.
        """
        latest_phone = log.latest.seat if log.latest else None
        return [
            seat.player
            for seat in self.held(log).values()
            if seat.since > log.version
            or (seat.since == log.version and seat.player == latest_phone)
        ]

    def carried_over(self, log: GameLog, new_ids: Mapping[int, int]) -> "Seating":
        """Return the seating for the next game, in which phones keep their players.

        `new_ids` maps each staying player's id in this game to their id in the next.
        """
        seats = [
            SeatClaim(new_ids[seat.player], 0, seat.phone)
            for seat in self.held(log).values()
            if seat.player in new_ids
        ]
        return self._replace(seats=tuple(seats))

    def _claims(self, log: GameLog) -> list[SeatClaim]:
        """Return all claims, ended or not, except those for players whose join was undone."""
        return [seat for seat in self.seats if log.joined(seat.player) == seat.joined]


def objection_to_betting(status: SeatStatus, name: str) -> str | None:
    """Return why a phone cannot bet for the player with this name, or None if it can."""
    return {
        "closed": "Phones cannot bet now. Tell the banker your bet.",
        "taken": f"Another phone is betting for {name}. The banker can free the seat.",
        "holds another": f"This phone is betting for somebody else, so it cannot bet for {name}.",
    }.get(status)
