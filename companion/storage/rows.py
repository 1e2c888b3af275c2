"""A game's row and the rows of its moves, read and written in the caller's transaction."""

import json
from collections.abc import Mapping
from datetime import datetime

from sqlalchemy import Connection, insert, select, update

from companion import codes
from companion.rules.log import Origin
from companion.rules.moves import Move, dump_move
from companion.storage.dates import local
from companion.storage.models import GameRow, MoveRow
from companion.storage.record import Record, move_from_json
from companion.storage.summary import Summary

INSERT_MOVE = insert(MoveRow)


def move_values(
    game_id: int, seq: int, at: datetime, move: Move, by: Origin | None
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
        "device": by.device if by else None,
    }


def timed_moves(connection: Connection, game_id: int) -> list[tuple[datetime, Move]]:
    log = select(MoveRow.at, MoveRow.move).where(MoveRow.game_id == game_id).order_by(MoveRow.seq)
    return [(at, move_from_json(text)) for at, text in connection.execute(log).all()]


def time_of(connection: Connection, game_id: int, seq: int) -> datetime:
    """Return when one of a game's moves was made."""
    return connection.scalars(select(MoveRow.at).filter_by(game_id=game_id, seq=seq)).one()


def insert_game(connection: Connection, record: Record, summary: Summary, **columns: object) -> int:
    """Add the row of a game, without its moves, and return its id."""
    row = insert(GameRow).values(
        code=record.code,
        started=record.started,
        date=record.date or local(record.started).date(),
        setup=record.setup.model_dump_json(),
        summary=summary.model_dump_json(),
        **columns,
    )
    return connection.execute(row.returning(GameRow.id)).scalar_one()


def insert_moves(
    connection: Connection,
    game_id: int,
    record: Record,
    origins: Mapping[int, Origin],
    after: int = 0,
) -> None:
    """Store a record's moves, except the first `after` of them.

    `origins` maps a move's number to who made it.
    """
    values = [
        move_values(game_id, seq, at, move, origins.get(seq))
        for seq, (at, move) in enumerate(record.moves[after:], after + 1)
    ]
    if values:
        connection.execute(INSERT_MOVE, values)


def amend(connection: Connection, code: str, **values: object) -> None:
    """Update a game's row with any values given, and make the game's live screens redraw."""
    statement = update(GameRow).where(GameRow.code == code)
    connection.execute(statement.values(amended=GameRow.amended + 1, **values))


def unused_code(connection: Connection) -> str:
    """Return a new code that no stored game has."""
    while True:
        code = codes.make(codes.CODE_LENGTH)
        if connection.scalar(select(GameRow.id).where(GameRow.code == code)) is None:
            return code
