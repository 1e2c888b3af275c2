"""Which phone may bet for which player. None of this is in the log."""

from typing import Literal, NamedTuple

from companion.rules.errors import Illegal
from companion.rules.log import GameLog
from companion.rules.names import same_name
from companion.rules.table import Table

SeatStatus = Literal["closed", "free", "held", "taken", "holds another"]
"""How a phone stands with the seat that it has picked."""


class Seat(NamedTuple):
    player: int
    joined: int
    """Which arrival the player was, so that the claim does not pass to whoever gets the id next."""
    phone: str
    since: int = 0
    """The version that the claiming bet made, or would have made had it not been down already."""


class Seating(NamedTuple):
    open: bool = False
    """Whether the banker lets players bet from their phones."""
    seats: tuple[Seat, ...] = ()

    def held(self, log: GameLog) -> dict[int, Seat]:
        return {seat.player: seat for seat in self.seats if log.joined(seat.player) == seat.joined}

    def seat_of(self, log: GameLog, phone: str) -> int | None:
        return next((s.player for s in self.held(log).values() if s.phone == phone), None)

    def seat_status(self, log: GameLog, phone: str, player: int) -> SeatStatus:
        if not self.open:
            return "closed"
        if (own := self.seat_of(log, phone)) is not None:
            return "held" if own == player else "holds another"
        return "taken" if player in self.held(log) else "free"

    def claimed(self, log: GameLog, phone: str, player: int) -> "Seating":
        """With this phone in this seat, or an `Illegal` that says why it cannot be."""
        seat_status = self.seat_status(log, phone, player)
        if objection := objection_to_betting(seat_status, log.table.player(player).name):
            raise Illegal(objection)
        if seat_status == "held":
            return self
        seat = Seat(player, log.joined(player) or 0, phone, log.version + 1)
        return self._replace(seats=(*self.held(log).values(), seat))

    def just_claimed(self, log: GameLog) -> list[int]:
        """The players whose phones took their seats with the latest move, or since."""
        return [
            seat.player
            for seat in self.held(log).values()
            if seat.since > log.version
            or (log.latest and (seat.since, seat.player) == (log.version, log.latest.seat))
        ]

    def freed(self, player: int) -> "Seating":
        return self._replace(seats=tuple(seat for seat in self.seats if seat.player != player))

    def carried_over(self, log: GameLog, successor: Table) -> "Seating":
        """For the next game, where the same people may have other ids."""
        seats = {
            new: Seat(new, 0, seat.phone)
            for seat in self.held(log).values()
            if (new := namesake(log.table, seat.player, successor))
        }
        return self._replace(seats=tuple(seats.values()))


def namesake(table: Table, player: int, other_game: Table) -> int | None:
    name = table.player(player).name
    return next((each.id for each in other_game.players if same_name(each.name, name)), None)


def objection_to_betting(seat_status: SeatStatus, name: str) -> str | None:
    return {
        "closed": "The banker is taking the bets in this game, so tell them yours.",
        "taken": f"Another phone is betting for {name}. The banker can free the seat.",
        "holds another": f"This phone is betting for somebody else, so it cannot bet for {name}.",
    }.get(seat_status)
