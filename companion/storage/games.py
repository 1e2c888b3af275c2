"""The stored games: finding one, and adding moves to its log."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, date, datetime
from functools import partial
from pathlib import Path
from threading import Lock
from typing import Any, TypeAlias, TypeVar

from pydantic import ValidationError
from sqlalchemy import (
    ColumnElement,
    Connection,
    Engine,
    Row,
    Select,
    bindparam,
    func,
    select,
    update,
)
from sqlalchemy.exc import IntegrityError

from companion import codes
from companion.game.game import Game
from companion.game.silks import Silks
from companion.rules import ending
from companion.rules.errors import Stale
from companion.rules.log import GameLog, Origin
from companion.rules.setup import parse_setup
from companion.storage import chains, evenings, rows
from companion.storage.cache import GameCache
from companion.storage.dates import now
from companion.storage.errors import (
    DatabaseDamaged,
    GameDamaged,
    NoSuchGame,
    as_storage_error,
    nonsense_means,
)
from companion.storage.locking import Turns
from companion.storage.models import NOT_REMOVED, GameRow, MoveRow
from companion.storage.record import Record, move_from_json
from companion.storage.seats import read_seating, write_seating
from companion.storage.summary import Listing, Summary, parse_summary

# Every tap runs these, so they are built once.
_MOVES_SINCE = (
    select(MoveRow.move, MoveRow.screen, MoveRow.tap, MoveRow.seat, MoveRow.device)
    .where(MoveRow.game_id == bindparam("game"), MoveRow.seq > bindparam("version"))
    .order_by(MoveRow.seq)
)
_VERSION_AND_AMENDMENTS = select(
    select(func.max(MoveRow.seq)).where(MoveRow.game_id == GameRow.id).scalar_subquery(),
    GameRow.amended,
).where(GameRow.id == bindparam("game"))

_LISTINGS = select(
    GameRow.code, GameRow.started, GameRow.date, GameRow.summary, GameRow.removed_at, GameRow.silks
).order_by(GameRow.started, GameRow.id)

_Query: TypeAlias = "Select[*tuple[Any, ...]]"
_Row: TypeAlias = "Row[*tuple[Any, ...]]"
T = TypeVar("T")
Write = Callable[[Connection], None]
"""A function that stores something, in the transaction that it is given."""


class Games:
    def __init__(self, engine: Engine, folder: Path) -> None:
        self._engine = engine
        self.folder = folder
        self._cache = GameCache()
        self._opening: defaultdict[int, Lock] = defaultdict(Lock)
        self._updating: defaultdict[int, Turns] = defaultdict(lambda: Turns(folder))

    def find(self, typed_code: str) -> Game:
        """Return the game as the database has it now, or raise `NoSuchGame`."""
        code = codes.tidy(typed_code)
        if not codes.is_valid(code, codes.CODE_LENGTH):
            raise NoSuchGame
        if game := self._cache.get(code):
            return self._caught_up(game)
        # After a restart every phone asks at once, and one replay can serve them all.
        unplayed = self._unplayed(code)
        with self._opening[unplayed.id]:
            return self._caught_up(self._cache.get(code) or unplayed)

    def update(
        self, code: str, change: Callable[[Game], tuple[Game, T]], alongside: Write | None = None
    ) -> tuple[Game, T]:
        """Call `change` on the game, and store the game that it returns. Return `change`'s pair.

        New moves and seating are stored in one transaction. If anything is stored, `alongside` is
        called in that transaction too. Only one thread at a time updates a game. If another process
        adds a move first, the write fails on the key (game, seq), and `change` is called again with
        the newer game.
        """
        game_id = (self._cache.get(code) or self.find(code)).id
        return self._updating[game_id].take(lambda: self._update(code, change, alongside))

    def add(self, record: Record) -> str:
        """Store a record as a new game, and return its code. The code must not be in use."""
        summary = Summary.of(record.replay(), record.time_of)
        with self.transaction() as connection:
            game_id = rows.insert_game(connection, record, summary)
            rows.insert_moves(connection, game_id, record, origins={})
        return record.code

    def record(self, game: Game) -> Record:
        with self._reading(game.code) as connection:
            moves = rows.timed_moves(connection, game.id)
        return Record(game.code, game.started, game.log.setup, moves, game.date)

    def listings(self, removed: bool = False) -> list[Listing]:
        """Return the games that are not removed, latest first. With `removed`, the removed ones."""
        return self.listings_where(~NOT_REMOVED if removed else NOT_REMOVED)[::-1]

    def listings_where(self, condition: ColumnElement[bool]) -> list[Listing]:
        """Return the games that meet a condition, oldest first.

        A game that is too damaged to list is skipped. The automatic backups report it to the
        banker.
        """
        listings = []
        for code, started, day, stored, removed_at, silks in self.readable_rows(
            _LISTINGS.where(condition)
        ):
            with suppress(GameDamaged):
                summary = self.summary(code, stored)
                listings.append(
                    Listing(code, started, day, summary, removed_at, Silks.stored_as(silks))
                )
        return listings

    def readable_rows(self, query: _Query) -> Sequence[_Row]:
        """Return the rows that a query finds in the games table, without any that are damaged."""

        def read(query: _Query) -> Sequence[_Row]:
            with self.transaction() as connection, nonsense_means(DatabaseDamaged(self.folder)):
                return connection.execute(query).all()

        with suppress(DatabaseDamaged):
            return read(query)
        found: list[_Row] = []
        for (game_id,) in read(query.with_only_columns(GameRow.id)):
            with suppress(DatabaseDamaged):
                found += read(query.where(GameRow.id == game_id))
        return found

    def summary(self, code: str, stored: str | None) -> Summary:
        """Parse a game's stored summary. If it is missing or invalid, rebuild it and store it."""
        if stored:
            with suppress(ValidationError):
                return parse_summary(stored)
        game = self.find(code)
        with self._reading(code) as connection:
            summary = Summary.of(game.log, partial(rows.time_of, connection, game.id))
            unchanged = update(GameRow).where(GameRow.code == code, GameRow.summary == stored)
            connection.execute(unchanged.values(summary=summary.model_dump_json()))
        return summary

    def times(self, code: str, seqs: Sequence[int]) -> Sequence[datetime]:
        """Return the times of the moves with these numbers, in no particular order."""
        query = select(MoveRow.at).join(GameRow).where(GameRow.code == code, MoveRow.seq.in_(seqs))
        with self._reading(code) as connection:
            return connection.scalars(query).all()

    def set_date(self, game: Game, day: date) -> None:
        with self.transaction() as connection:
            rows.amend(connection, game.code, date=day)
            evenings.amend(connection, [game.date, day])

    def set_removed(self, code: str, removed: bool) -> None:
        """Remove a game or bring it back. This works even if the game is too damaged to open."""
        with self.transaction() as connection:
            rows.amend(connection, code, removed_at=datetime.now(UTC) if removed else None)
            chains.amend_the_others(connection, code)
            evenings.amend_around(connection, GameRow.code == code)

    def close(self) -> None:
        """Close the connections to the database, so that its file can be moved."""
        self._engine.dispose()

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        """Open a transaction. Keep it short, as there are fewer connections than live screens."""
        with as_storage_error(self.folder), self._engine.begin() as connection:
            yield connection

    @contextmanager
    def _reading(self, code: str) -> Iterator[Connection]:
        """Open a transaction in which invalid stored data raises `GameDamaged` for this game."""
        with self.transaction() as connection, nonsense_means(GameDamaged(code)):
            yield connection

    def _update(
        self, code: str, change: Callable[[Game], tuple[Game, T]], alongside: Write | None
    ) -> tuple[Game, T]:
        game = self.find(code)
        while True:
            after, result = change(game)
            if after.revision == game.revision:
                return after, result
            try:
                with self.transaction() as connection:
                    _store_changes(connection, game, after)
                    if alongside:
                        alongside(connection)
                return self._kept(after), result
            except IntegrityError:
                tried, game = game, self.find(code)
            if game.revision == tried.revision:
                # The game is as it was, so the key that clashed was the tap's own id.
                raise Stale("That tap has been recorded already.")

    def _unplayed(self, code: str) -> Game:
        """Return the game with its setup, but none of its moves yet."""
        with self._reading(code) as connection:
            row = connection.execute(
                select(GameRow.id, GameRow.started, GameRow.setup).where(GameRow.code == code)
            ).first()
            if row is None:
                raise NoSuchGame
            return Game(
                row.id, code, row.started, GameLog.begin(parse_setup(json.loads(row.setup)))
            )

    def _caught_up(self, game: Game) -> Game:
        """Return the game, updated with any moves and other changes stored since it was read."""
        asked = {"game": game.id, "version": game.log.version}
        with self._reading(game.code) as connection:
            version, amended = connection.execute(_VERSION_AND_AMENDMENTS, asked).one()
            behind = (version or 0) > game.log.version
            move_rows = connection.execute(_MOVES_SINCE, asked).all() if behind else []
            if amended != game.amendments:
                game = _with_amendments(connection, game)
        if (version or 0) < game.log.version:
            # The game was damaged, and a shorter copy from a backup has taken its place.
            return self._caught_up(self._unplayed(game.code))
        with nonsense_means(GameDamaged(game.code)):
            moves = (move_from_json(row.move) for row in move_rows)
            origins = (
                Origin(row.screen, row.tap, row.seat, row.device) if row.screen else None
                for row in move_rows
            )
            game = game._replace(log=game.log.replay(moves, origins))
        return self._kept(game)

    def _kept(self, game: Game) -> Game:
        """Bring the game's `decided` flag up to date, then cache the game and return it."""

        def time_of(seq: int) -> datetime:
            with self._reading(game.code) as connection:
                return rows.time_of(connection, game.id, seq)

        decided = ending.is_decided(ending.decided_from(game.log, time_of), now())
        game = game._replace(decided=decided)
        self._cache.keep(game)
        return game


def _store_changes(connection: Connection, before: Game, after: Game) -> None:
    if added := after.log.since(before.log.version)[::-1]:
        move_rows = [
            rows.move_values(after.id, each.seq, now(), each.move, each.by) for each in added
        ]
        connection.execute(rows.INSERT_MOVE, move_rows)
    if after.seating != before.seating:
        write_seating(connection, after.id, after.seating)
    time_of = partial(rows.time_of, connection, after.id)
    was, summary = Summary.of(before.log, time_of), Summary.of(after.log, time_of)
    if summary != was:
        row = update(GameRow).where(GameRow.id == after.id)
        connection.execute(row.values(summary=summary.model_dump_json()))
        if summary.matters_to_evening(was):
            evenings.amend(connection, [after.date], but=after.code)


def _with_amendments(connection: Connection, game: Game) -> Game:
    """Return the game with its date, seats and other details as they are now stored."""
    row = connection.execute(select(GameRow).where(GameRow.id == game.id)).one()
    return game._replace(
        date=row.date,
        removed=row.removed_at is not None,
        successor=chains.newest_after(connection, game.code) if row.successor else None,
        seating=read_seating(connection, game.id),
        silks=Silks.stored_as(row.silks),
        is_first_of_evening=evenings.is_first(connection, game.code),
        amendments=row.amended,
    )
