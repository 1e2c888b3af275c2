"""What a backup holds, and reading all of that from the database."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, bindparam, func, select, update

from companion.backup import checks
from companion.backup.manifest import VERSION, GameDetails, SavedAlias, SavedLeague, SavedResult
from companion.evening import alias_rows
from companion.game.silks import Silks
from companion.leagues import rows as league_rows
from companion.rules.log import Origin
from companion.rules.setup import parse_setup
from companion.storage import payments
from companion.storage.errors import (
    DatabaseDamaged,
    GameDamaged,
    StorageError,
    as_storage_error,
    nonsense_means,
)
from companion.storage.evening_models import GameAliasRow, PaymentRow
from companion.storage.games import Games
from companion.storage.league_models import LeagueRow
from companion.storage.models import CheckRow, GameRow, MoveRow, SeatRow, db
from companion.storage.record import Record, move_from_json, read_record, write_record
from companion.storage.summary import Summary
from companion.wording import words

_GAME = select(GameRow).where(GameRow.id == bindparam("game"))
_MOVES = (
    select(MoveRow.seq, MoveRow.at, MoveRow.move, MoveRow.screen, MoveRow.tap, MoveRow.seat)
    .add_columns(MoveRow.device)  # No backup holds this, but the game cannot be opened without it.
    .where(MoveRow.game_id == bindparam("game"))
    .order_by(MoveRow.seq)
)

# A backup does not say which screen made a tap. No real screen's id has a space in it.
_RESTORED_SCREEN = "a backup"


class SavedGame(NamedTuple):
    record: Record
    details: GameDetails

    @classmethod
    def from_record(cls, record: Record) -> "SavedGame":
        return cls(record, GameDetails(code=record.code))

    def with_details(self, **changes: object) -> "SavedGame":
        """Return a copy with these fields of its details changed."""
        return self._replace(details=self.details.model_copy(update=changes))

    def origins(self) -> dict[int, Origin]:
        """Return the `Origin` of each move that needs one for Undo, keyed by the move's number.

        A move needs one if it came from a phone, or from the same tap as the move before.
        """
        seats = {seq: self.player_of(seq) for seq in self.details.by_phone}
        origins = {seq: Origin(_RESTORED_SCREEN, seq, seat) for seq, seat in seats.items()}
        for seq in self.details.same_tap:
            origins[seq] = Origin(_RESTORED_SCREEN, None, seats.get(seq))
        return origins

    def player_of(self, seq: int) -> int | None:
        """Return the id of the player in move `seq`, or None if there is no such move or player."""
        if not 1 <= seq <= len(self.record.moves):
            return None
        _, move = self.record.moves[seq - 1]
        return getattr(move, "player", None)


class LeftOut(NamedTuple):
    """A damaged game or league that a backup has had to leave out, wholly or in part."""

    code: str
    name: str
    """How messages refer to the game or league, such as "game 7KQ2MX"."""
    moves: int = 0
    """How many moves the game had, if that is known."""
    removed: bool = False
    needs_restart: bool = False
    """Whether the app must be restarted, because the damage goes beyond one game's log."""

    @classmethod
    def of(cls, record: Record) -> "LeftOut":
        title = words.title(record.setup.title, record.date or record.started.date())
        return cls(record.code, f"{title} ({record.code})", len(record.moves))


class Backup(NamedTuple):
    games: Sequence[SavedGame]
    leagues: Sequence[SavedLeague] = ()
    version: int = VERSION
    left_out: Sequence[LeftOut] = ()

    def codes(self) -> set[str]:
        """Return the codes of the games in this backup."""
        return {game.record.code for game in self.games}


@contextmanager
def snapshot(games: Games) -> Iterator[Connection]:
    """Open a connection that reads the database as it is at one moment, without blocking taps."""
    with games.transaction() as connection, nonsense_means(DatabaseDamaged(games.folder)):
        # Python's sqlite3 opens no transaction for reading, so each query would see its own moment.
        connection.exec_driver_sql("BEGIN")
        yield connection
        # A commit would be refused if the database has been deleted, when a backup matters most.
        connection.rollback()


def from_database(games: Games) -> Backup:
    """Return a backup of every game and league, including removed ones.

    A damaged game or league is listed in the backup's `left_out` instead.
    """

    @contextmanager
    def reading() -> Iterator[None]:
        with as_storage_error(games.folder), nonsense_means(DatabaseDamaged(games.folder)):
            yield

    saved_games, leagues, left_out = [], [], []
    with snapshot(games) as connection:
        reader = GameReader(connection)
        for game_id, code in sorted(connection.execute(select(GameRow.id, GameRow.code))):
            try:
                with reading():
                    saved_games.append(reader.read(game_id))
            except GameDamaged:
                left_out.append(_damaged_game(connection, game_id))
            except DatabaseDamaged:
                left_out.append(LeftOut(code, f"game {code}", needs_restart=True))
        for code in connection.scalars(select(LeagueRow.code).order_by(LeagueRow.id)).all():
            try:
                with reading():
                    leagues.append(_saved_league(connection, code))
            except DatabaseDamaged:
                left_out.append(LeftOut(code, f"league {code}", needs_restart=True))
    checks.remember(games, reader.newly_passed)
    if reader.wrong_summaries:
        # A summary that is null is rebuilt from its log.
        wrong = update(GameRow).where(GameRow.id.in_(reader.wrong_summaries))
        with suppress(StorageError), games.transaction() as connection:
            connection.execute(wrong.values(summary=None))
    return Backup(saved_games, leagues, left_out=left_out)


def check(games: Games) -> None:
    """Raise `DatabaseDamaged` if a league or a game's details cannot be read for a backup.

    The games' logs are not checked.
    """
    with snapshot(games) as connection:
        reader = GameReader(connection)
        for row in connection.execute(select(GameRow)).all():
            reader.details(row)
        for code in connection.scalars(select(LeagueRow.code)).all():
            _saved_league(connection, code)


def fingerprint(games: Games) -> int:
    """Return a hash of the database, for noticing that a new backup is needed.

    It leaves out games in progress, and the tables of moves, seats and checks.
    """
    in_play = (GameRow, MoveRow, SeatRow, CheckRow)
    tables = db.metadata.tables.keys() - {model.__tablename__ for model in in_play}
    queries = [f"SELECT * FROM {table}" for table in sorted(tables)]
    queries.append("""SELECT * FROM games WHERE NOT instr(summary, '"results":[]')""")
    with snapshot(games) as connection:
        return hash(tuple(tuple(connection.exec_driver_sql(query)) for query in queries))


def is_empty(games: Games) -> bool:
    """Return whether the database has no games."""
    with games.transaction() as connection:
        return connection.scalar(select(GameRow.id).limit(1)) is None


class GameReader:
    """Reads stored games as a backup holds them, and makes sure that each could be imported."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._passed = checks.passed(connection)
        self._have_aliases = set(connection.scalars(select(GameAliasRow.game_id)))
        self._have_payments = set(connection.scalars(select(PaymentRow.game_id)))
        self.newly_passed: list[bytes] = []
        """The digests of the games that had to be replayed, and were found to be good."""
        self.wrong_summaries: list[int] = []
        """The ids of the games whose logs are good, but disagree with their stored summaries."""

    def read(self, game_id: int) -> SavedGame:
        """Return the game with this id, or raise `GameDamaged` if it cannot be read or replayed."""
        row = self._connection.execute(_GAME, {"game": game_id}).one()
        details = self.details(row)
        with nonsense_means(GameDamaged(row.code)):
            stored = self._connection.execute(_MOVES, {"game": game_id}).all()
            moves, by_phone, same_tap = [], [], []
            checked = [f"{row.started} {row.date} {row.setup} {row.summary}"]
            for number, (seq, at, move, screen, tap, seat, _) in enumerate(stored, 1):
                if seq != number:
                    raise GameDamaged(row.code)
                moves.append((at, move_from_json(move)))
                checked.append(f"{at.year} {move}")  # A record refuses a time only for its year.
                if seat is not None:
                    by_phone.append(seq)
                if screen is not None and tap is None:
                    same_tap.append(seq)
            setup = parse_setup(json.loads(row.setup))
            record = Record(row.code, row.started, setup, moves, row.date)
            game = SavedGame(record, details).with_details(
                by_phone=tuple(by_phone), same_tap=tuple(same_tap)
            )
            if not all(map(game.player_of, by_phone)):
                raise GameDamaged(row.code)
            if (digest := checks.digest("\n".join(checked).encode())) not in self._passed:
                self._replay(row, record, digest)
        return game

    def details(self, row: Row[Any]) -> GameDetails:
        """Return the details that a backup keeps of this game, apart from its log."""
        aliases, paid = [], []
        if row.id in self._have_aliases:
            aliases = alias_rows.read(self._connection, GameRow.id == row.id)
        if row.id in self._have_payments:
            paid = payments.read(self._connection, GameRow.id == row.id)
        return GameDetails(
            code=row.code,
            removed_at=row.removed_at,
            successor=row.successor,
            phones_bet=row.phones_bet,
            aliases=tuple((alias.name, alias.member) for alias in aliases),
            silks=Silks.stored_as(row.silks).sets,
            payments=tuple(payment for _, payment in paid),
        )

    def _replay(self, row: Row[Any], record: Record, digest: bytes) -> None:
        summary = Summary.of(read_record(write_record(record)).replay(), record.time_of)
        if row.summary in (None, summary.model_dump_json()):
            self.newly_passed.append(digest)
        else:
            self.wrong_summaries.append(row.id)


def _damaged_game(connection: Connection, game_id: int) -> LeftOut:
    row, title = connection.execute(_GAME, {"game": game_id}).one(), ""
    with suppress(ValueError, TypeError, KeyError):
        title = json.loads(row.summary)["title"]
    moves = connection.scalar(select(func.count()).where(MoveRow.game_id == row.id)) or 0
    name = f"{words.title(title, row.date)} ({row.code})"
    return LeftOut(row.code, name, moves, removed=row.removed_at is not None)


def _saved_league(connection: Connection, code: str) -> SavedLeague:
    [league] = league_rows.leagues(connection, LeagueRow.code == code)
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
