"""Reading and writing who may bet from a phone."""

from sqlalchemy import Connection, delete, insert, select, update

from companion.game.seating import SeatClaim, Seating
from companion.storage.models import GameRow, SeatRow


def read_seating(connection: Connection, game_id: int) -> Seating:
    is_open = connection.scalar(select(GameRow.phones_bet).where(GameRow.id == game_id))
    rows = connection.execute(select(SeatRow).where(SeatRow.game_id == game_id))
    seats = tuple(
        SeatClaim(row.player, row.joined, row.phone, row.since, row.freed) for row in rows
    )
    return Seating(bool(is_open), seats)


def write_seating(connection: Connection, game_id: int, seating: Seating) -> None:
    game = update(GameRow).where(GameRow.id == game_id)
    connection.execute(game.values(phones_bet=seating.open, amended=GameRow.amended + 1))
    connection.execute(delete(SeatRow).where(SeatRow.game_id == game_id))
    for seat in seating.seats:
        connection.execute(insert(SeatRow).values(game_id=game_id, **seat._asdict()))
