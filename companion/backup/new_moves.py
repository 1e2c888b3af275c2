"""Storing an import's moves without keeping the database locked for long.

Turning moves into rows is slow, so they go first into a temporary table, which locks nothing.
One statement then copies them all.
"""

import json

from sqlalchemy import Column, Connection, Integer, MetaData, Table, Text, insert, select

from companion.backup.contents import SavedGame
from companion.rules.moves import dump_move
from companion.storage.models import GameRow, Moment, MoveRow

_NEW_MOVES = Table(
    "new_moves",
    MetaData(),
    Column("code", Text),
    Column("seq", Integer),
    Column("at", Moment),
    Column("move", Text),
    Column("screen", Text),
    Column("tap", Integer),
    Column("seat", Integer),
    prefixes=["TEMPORARY"],
)


def begin(connection: Connection) -> None:
    # An import that failed may have left its table on this connection.
    _NEW_MOVES.drop(connection, checkfirst=True)
    _NEW_MOVES.create(connection)


def add(connection: Connection, code: str, saved: SavedGame, skip: int) -> None:
    """Set a game's moves aside to be stored, all but the first `skip`."""
    origins = saved.origins()
    move_rows = []
    for seq, (at, move) in enumerate(saved.record.moves[skip:], skip + 1):
        screen, tap, seat = origins.get(seq, (None, None, None))
        row = {"code": code, "seq": seq, "at": at, "move": json.dumps(dump_move(move))}
        move_rows.append(row | {"screen": screen, "tap": tap, "seat": seat})
    if move_rows:
        connection.execute(insert(_NEW_MOVES), move_rows)


def store(connection: Connection) -> None:
    """Append the moves that were set aside to their games, which must be stored by now."""
    names = ("seq", "at", "move", "screen", "tap", "seat")
    with_ids = select(GameRow.id, *_NEW_MOVES.c[names]).where(GameRow.code == _NEW_MOVES.c.code)
    connection.execute(insert(MoveRow).from_select(("game_id", *names), with_ids))
    _NEW_MOVES.drop(connection)
