"""A game's row and the rows of its moves, read and written in the caller's transaction."""

import json
from datetime import date, datetime
from functools import lru_cache

from sqlalchemy import Connection, insert, select, update

from companion.rules.log import Origin
from companion.rules.moves import Move, dump_move, parse_move
from companion.rules.setup import Setup
from companion.storage.dates import local
from companion.storage.models import GameRow, MoveRow
from companion.storage.types import Summary

INSERT_MOVE = insert(MoveRow)


@lru_cache(maxsize=2048)
def parse_stored_move(text: str) -> Move:
    """Parse a stored move. This is cached, since a game repeats the same few hundred moves."""
    return parse_move(json.loads(text))


def move_values(
    game_id: int, seq: int, at: datetime, move: Move, by: Origin | None = None
) -> dict[str, object]:
    """Return the values for one row of the moves table."""
    return {
        "game_id": game_id,
        "seq": seq,
        "at": at,
        "move": json.dumps(dump_move(move)),
        "screen": by.screen if by else None,
        "tap": by.number if by else None,
        "seat": by.seat if by else None,
    }


def timed_moves(connection: Connection, game_id: int) -> list[tuple[datetime, Move]]:
    log = select(MoveRow.at, MoveRow.move).where(MoveRow.game_id == game_id).order_by(MoveRow.seq)
    return [(at, parse_stored_move(text)) for at, text in connection.execute(log)]


def insert_moves(connection: Connection, game_id: int, moves: list[tuple[datetime, Move]]) -> None:
    """Store the whole log of a game that has no moves yet."""
    values = [move_values(game_id, seq, at, move) for seq, (at, move) in enumerate(moves, 1)]
    if values:
        connection.execute(INSERT_MOVE, values)


def insert_game(
    connection: Connection,
    code: str,
    started: datetime,
    setup: Setup,
    summary: Summary,
    day: date | None = None,
    **other_columns: object,
) -> int:
    """Add a game with no moves, and return its id. Its date is `day`, or that of `started`."""
    day = day or local(started).date()
    stored = {"setup": setup.model_dump_json(), "summary": summary.model_dump_json()}
    statement = insert(GameRow).values(
        code=code, started=started, date=day, **stored, **other_columns
    )
    return connection.execute(statement.returning(GameRow.id)).scalar_one()


def amend(connection: Connection, code: str, **values: object) -> None:
    """Store these values, if any, in a game's row, and make its screens notice a change."""
    statement = update(GameRow).where(GameRow.code == code)
    connection.execute(statement.values(amended=GameRow.amended + 1, **values))
