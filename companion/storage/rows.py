"""A game's row and the lines of its log, read and written inside the caller's transaction."""

import json
from datetime import date, datetime
from functools import lru_cache

from sqlalchemy import Connection, insert, select, update

from companion.rules.log import Origin
from companion.rules.moves import Move, dump_move, parse_move
from companion.rules.setup import Setup
from companion.storage.dates import local
from companion.storage.models import GameRow, MoveRow
from companion.storage.types import Record, Summary

APPEND = insert(MoveRow)


@lru_cache(maxsize=2048)
def move_from(text: str) -> Move:
    """Parse a stored move. This is cached, since a game repeats the same few hundred moves."""
    return parse_move(json.loads(text))


def line(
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
    return [(at, move_from(text)) for at, text in connection.execute(log)]


def append_record(connection: Connection, game_id: int, record: Record, after: int = 0) -> None:
    """Store a record's moves, but for the first `after`, which are here already."""
    numbered = enumerate(record.moves[after:], after + 1)
    if lines := [line(game_id, seq, at, move) for seq, (at, move) in numbered]:
        connection.execute(APPEND, lines)


def insert_game(
    connection: Connection,
    code: str,
    started: datetime,
    setup: Setup,
    summary: Summary,
    day: date | None = None,
    **more: object,
) -> int:
    """Add a game with no moves, and return its id. Its date is `day`, or that of `started`."""
    day = day or local(started).date()
    stored = {"setup": setup.model_dump_json(), "summary": summary.model_dump_json()}
    row = insert(GameRow).values(code=code, started=started, date=day, **stored, **more)
    return connection.execute(row.returning(GameRow.id)).scalar_one()


def amend(connection: Connection, code: str, **values: object) -> None:
    """Update a game's row, and count that as an amendment so that its screens notice."""
    row = update(GameRow).where(GameRow.code == code)
    connection.execute(row.values(amended=GameRow.amended + 1, **values))
