"""What a backup holds, and reading all of that from the database."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, select

from companion.backup import league_merge
from companion.rules.log import Origin
from companion.rules.setup import parse_setup
from companion.storage import rows
from companion.storage.games import Games
from companion.storage.models import GameRow, MoveRow
from companion.storage.types import Record

VERSION = 2
"""The version of the format that is written. Every earlier one can still be read."""

# A backup does not say which screen made a tap. No real screen's id has a space in it.
_RESTORED_SCREEN = "a backup"


class SavedGame(NamedTuple):
    record: Record
    removed: bool = False
    successor: str | None = None
    phones_bet: bool | None = None
    """Whether phones may bet, or None if the file does not say."""
    by_phone: Sequence[int] = ()
    """The numbers of the moves that a player made on their own phone. The rest are the banker's."""
    same_tap: Sequence[int] = ()
    """The numbers of the moves that came from the same tap as the move before."""

    def origins(self) -> dict[int, Origin]:
        """Return, by the move's number, all that Undo needs to know of who made the moves."""
        seats = {seq: player_of(self.record, seq) for seq in self.by_phone}
        origins = {seq: Origin(_RESTORED_SCREEN, seq, seat) for seq, seat in seats.items()}
        for seq in self.same_tap:
            origins[seq] = Origin(_RESTORED_SCREEN, None, seats.get(seq))
        return origins


class Backup(NamedTuple):
    games: Sequence[SavedGame]
    leagues: Sequence[object] = ()
    """JSON that only `league_merge` reads."""
    version: int = VERSION


def player_of(record: Record, seq: int) -> int | None:
    """Return the player that this move is about, if there is such a move and it names one."""
    if not 1 <= seq <= len(record.moves):
        return None
    _, move = record.moves[seq - 1]
    return getattr(move, "player", None)


def from_database(games: Games) -> Backup:
    """Return every game and league as they stood at one moment. Taps do not wait for this."""
    with games.transaction() as connection, games.reading_stored_data():
        # Python's sqlite3 opens no transaction for reading, so each query would see its own moment.
        connection.exec_driver_sql("BEGIN")
        stored = connection.execute(select(GameRow).order_by(GameRow.id)).all()
        saved = [_saved_game(connection, row) for row in stored]
        leagues = league_merge.export(connection)
        # A commit would be refused if the database has been deleted, when a backup matters most.
        connection.rollback()
    return Backup(saved, leagues)


def _saved_game(connection: Connection, row: Row[Any]) -> SavedGame:
    setup = parse_setup(json.loads(row.setup))
    record = Record(row.code, row.started, setup, rows.timed_moves(connection, row.id), row.date)
    taps = connection.execute(
        select(MoveRow.seq, MoveRow.tap, MoveRow.seat)
        .where(MoveRow.game_id == row.id, MoveRow.screen.is_not(None))
        .order_by(MoveRow.seq)
    ).all()
    by_phone = tuple(line.seq for line in taps if line.seat)
    same_tap = tuple(line.seq for line in taps if line.tap is None)
    return SavedGame(record, row.removed, row.successor, row.phones_bet, by_phone, same_tap)
