"""What a backup holds, and reading all of that from the database."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, select

from companion.backup.manifest import VERSION, GameDetails, SavedAlias, SavedLeague, SavedResult
from companion.evening import alias_rows
from companion.game.silks import Silks
from companion.leagues import rows as league_rows
from companion.leagues.types import League
from companion.rules.log import Origin
from companion.rules.setup import parse_setup
from companion.storage import payments, rows
from companion.storage.errors import DatabaseDamaged, nonsense_means
from companion.storage.games import Games
from companion.storage.league_models import LeagueRow
from companion.storage.models import GameRow, MoveRow
from companion.storage.record import Record

# A backup does not say which screen made a tap. No real screen's id has a space in it.
_RESTORED_SCREEN = "a backup"


class SavedGame(NamedTuple):
    record: Record
    details: GameDetails

    @classmethod
    def from_record(cls, record: Record) -> "SavedGame":
        return cls(record, GameDetails(code=record.code))

    def origins(self) -> dict[int, Origin]:
        """Return, by the move's number, all that Undo needs to know of who made the moves."""
        seats = {seq: self.player_of(seq) for seq in self.details.by_phone}
        origins = {seq: Origin(_RESTORED_SCREEN, seq, seat) for seq, seat in seats.items()}
        for seq in self.details.same_tap:
            origins[seq] = Origin(_RESTORED_SCREEN, None, seats.get(seq))
        return origins

    def player_of(self, seq: int) -> int | None:
        """Return the player that this move is about, if there is such a move and it names one."""
        if not 1 <= seq <= len(self.record.moves):
            return None
        _, move = self.record.moves[seq - 1]
        return getattr(move, "player", None)


class Backup(NamedTuple):
    games: Sequence[SavedGame]
    leagues: Sequence[SavedLeague] = ()
    version: int = VERSION


@contextmanager
def snapshot(games: Games) -> Iterator[Connection]:
    """Open a connection that reads the database as it is at one moment. No tap waits for it."""
    with games.transaction() as connection, nonsense_means(DatabaseDamaged(games.folder)):
        # Python's sqlite3 opens no transaction for reading, so each query would see its own moment.
        connection.exec_driver_sql("BEGIN")
        yield connection
        # A commit would be refused if the database has been deleted, when a backup matters most.
        connection.rollback()


def from_database(games: Games) -> Backup:
    """Return every game and league, including those that are removed."""
    with snapshot(games) as connection:
        stored = connection.execute(select(GameRow).order_by(GameRow.id)).all()
        by_phone = _move_numbers(connection, MoveRow.seat.is_not(None))
        same_tap = _move_numbers(connection, MoveRow.screen.is_not(None) & MoveRow.tap.is_(None))
        return Backup(
            [_saved_game(connection, row, by_phone[row.id], same_tap[row.id]) for row in stored],
            [_saved_league(connection, league) for league in league_rows.leagues(connection)],
        )


def _move_numbers(connection: Connection, only: ColumnElement[bool]) -> dict[int, list[int]]:
    """Return the numbers of the moves that meet this condition, by their game's id."""
    numbers = defaultdict(list)
    query = select(MoveRow.game_id, MoveRow.seq).where(only).order_by(MoveRow.seq)
    for game_id, seq in connection.execute(query):
        numbers[game_id].append(seq)
    return numbers


def _saved_game(
    connection: Connection, row: Row[Any], by_phone: list[int], same_tap: list[int]
) -> SavedGame:
    setup = parse_setup(json.loads(row.setup))
    record = Record(row.code, row.started, setup, rows.timed_moves(connection, row.id), row.date)
    this_game = GameRow.id == row.id
    details = GameDetails(
        code=row.code,
        removed_at=row.removed_at,
        successor=row.successor,
        phones_bet=row.phones_bet,
        by_phone=tuple(by_phone),
        same_tap=tuple(same_tap),
        aliases=tuple((a.name, a.member) for a in alias_rows.read(connection, this_game)),
        silks=Silks.stored_as(row.silks).sets,
        payments=tuple(payment for _, payment in payments.read(connection, this_game)),
    )
    return SavedGame(record, details)


def _saved_league(connection: Connection, league: League) -> SavedLeague:
    aliases = league_rows.aliases(connection, league)
    return SavedLeague(
        code=league.code,
        name=league.name,
        games=tuple(league_rows.league_of_each_game(connection, LeagueRow.id == league.id)),
        aliases=tuple(SavedAlias(**alias._asdict()) for alias in aliases),
        results=tuple(map(SavedResult.of, league_rows.past_results(connection, league))),
        season_starts=league.season_starts,
        rank_by=league.rank_by,
        removed_at=league.removed_at,
    )
