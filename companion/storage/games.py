"""Reading and appending to the logs. Nothing else touches the database."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from threading import Lock

from sqlalchemy import Connection, Engine, bindparam, func, insert, select, update
from sqlalchemy.exc import IntegrityError

from companion import codes
from companion.rules import ending
from companion.rules.errors import Refusal, Stale
from companion.rules.moves import Move, dump_move, parse_move
from companion.rules.night import Night, Origin
from companion.rules.setup import Setup, parse_setup
from companion.storage.cache import GameCache
from companion.storage.errors import NoSuchGame, damaged, in_words
from companion.storage.models import GameRow, MoveRow
from companion.storage.seats import read_seating, write_seating
from companion.storage.shapes import Beside, Game, Listing, Record, Summary

# Every tap runs these, so they are built once.
_LINES_SINCE = (
    select(MoveRow.move, MoveRow.screen, MoveRow.tap, MoveRow.seat)
    .where(MoveRow.game_id == bindparam("game"), MoveRow.seq > bindparam("version"))
    .order_by(MoveRow.seq)
)
_APPEND = insert(MoveRow)
_LATEST = select(
    select(func.max(MoveRow.seq)).where(MoveRow.game_id == GameRow.id).scalar_subquery(),
    GameRow.amended,
).where(GameRow.id == bindparam("game"))


class Games:
    def __init__(self, engine: Engine, folder: Path) -> None:
        self._engine = engine
        self._folder = folder
        self._cache = GameCache()
        self._opening = Lock()
        self._turns: defaultdict[int, Lock] = defaultdict(Lock)

    def find(self, typed_code: str) -> Game:
        """The game as the database has it now."""
        code = codes.tidy(typed_code)
        if not codes.is_valid(code, codes.CODE_LENGTH):
            raise NoSuchGame
        if game := self._cache.get(code):
            return self._caught_up(game)
        # After a restart every phone asks at once, and one replay can serve them all.
        with self._opening:
            return self._caught_up(self._cache.get(code) or self._unplayed(code))

    def commit(self, game: Game, advance: Callable[[Game], Game]) -> Game:
        """Store the moves and the seating that `advance` gives the game as it stands, all or none.

        Threads take turns. Against another process the key (game, seq) is the lock: whoever loses
        a race for it catches up and is asked again.
        """
        with self._turns[game.id]:
            game = self._cache.get(game.code) or game
            while (after := advance(game)).stamp != game.stamp:
                try:
                    with self._connection() as connection:
                        _append(connection, game, after)
                except IntegrityError:
                    behind, game = game, self._caught_up(game)
                    if game.stamp == behind.stamp:
                        raise Stale("That tap has been recorded already.") from None
                else:
                    self._cache.keep(after)
                    return after
            return game

    def start(self, setup: Setup, token: str | None = None, follows: Game | None = None) -> Game:
        """A new game; or the one that this token has started already."""
        night = Night.begin(setup)
        while True:
            code = codes.make(codes.CODE_LENGTH)
            try:
                with self._connection() as connection:
                    game_id = _insert_game(connection, code, _now(), night, token)
                    if follows:
                        seating = follows.beside.seating.carried_over(follows.night, night.table)
                        write_seating(connection, game_id, seating)
                        _amend(connection, follows.code, successor=code)
            except IntegrityError:
                with self._connection() as connection:
                    twin = connection.scalar(select(GameRow.code).where(GameRow.token == token))
                if token and twin:
                    return self.find(twin)
            else:
                return self.find(code)

    def adopt(self, record: Record) -> tuple[str, bool]:
        """Replay a record and store it whole. Returns its code here, and whether it was new."""
        night = Night.begin(record.setup).replay(move for _, move in record.moves)
        code = record.code
        while True:
            try:
                with self._connection() as connection:
                    # Writing first takes the lock, so two imports cannot both miss the twin.
                    game_id = _insert_game(connection, code, record.started, night)
                    if twin := _twin(connection, record, besides=game_id):
                        connection.rollback()
                        return twin, False
                    lines = [_line(game_id, seq, *line) for seq, line in enumerate(record.moves, 1)]
                    if lines:
                        connection.execute(_APPEND, lines)
                return code, True
            except IntegrityError:
                code = codes.make(codes.CODE_LENGTH)

    def record(self, game: Game) -> Record:
        with self._connection() as connection:
            times = connection.scalars(
                select(MoveRow.at)
                .where(MoveRow.game_id == game.id, MoveRow.seq <= game.night.version)
                .order_by(MoveRow.seq)
            ).all()
        moves = [entry.move for entry in game.night.log()][::-1]
        lines = list(zip(times, moves, strict=True))
        return Record(game.code, game.started, game.night.setup, lines)

    def listings(self) -> list[Listing]:
        """Every game, those in progress first and then the latest first."""
        with self._connection() as connection:
            rows = connection.execute(
                select(GameRow.code, GameRow.started, GameRow.removed, GameRow.summary).order_by(
                    GameRow.started.desc(), GameRow.id.desc()
                )
            ).all()
        listings = [
            Listing(code, started, removed, self._summary(code, summary))
            for code, started, removed, summary in rows
        ]
        return sorted(listings, key=lambda listing: bool(listing.summary.results))

    def times(self, code: str, seqs: Sequence[int]) -> Sequence[datetime]:
        """When these lines of a game's log were written."""
        lines = select(MoveRow.at).join(GameRow).where(GameRow.code == code, MoveRow.seq.in_(seqs))
        with self._connection() as connection:
            return connection.scalars(lines).all()

    def is_decided(self, game: Game) -> bool:
        """Whether the screens may name a winner."""
        finished = game.table.phase == "finished"
        return finished and not self.still_waits(game.code, ending.undecided_since(game.night))

    def still_waits(self, code: str, since: int | None) -> bool:
        return since is not None and _now() - self.times(code, [since])[0] < ending.PATIENCE

    def set_removed(self, game: Game, removed: bool) -> None:
        with self._connection() as connection:
            _amend(connection, game.code, removed=removed)
            # The game before it offers it to phones only while it is in the list.
            earlier = select(GameRow.code).where(GameRow.successor == game.code)
            for code in connection.scalars(earlier).all():
                _amend(connection, code)

    @contextmanager
    def _connection(self) -> Iterator[Connection]:
        """One short transaction. Nothing holds a connection for longer, least of all a stream."""
        with in_words(self._folder), self._engine.begin() as connection:
            yield connection

    @contextmanager
    def _trusting_the_log(self) -> Iterator[None]:
        try:
            yield
        except (Refusal, ValueError) as error:
            raise damaged(self._folder) from error

    def _unplayed(self, code: str) -> Game:
        with self._connection() as connection:
            row = connection.execute(
                select(GameRow.id, GameRow.started, GameRow.setup).where(GameRow.code == code)
            ).first()
        if row is None:
            raise NoSuchGame
        with self._trusting_the_log():
            return Game(row.id, code, row.started, Night.begin(parse_setup(json.loads(row.setup))))

    def _caught_up(self, game: Game) -> Game:
        asked = {"game": game.id, "version": game.night.version}
        with self._connection() as connection:
            version, amended = connection.execute(_LATEST, asked).one()
            behind = (version or 0) > game.night.version
            lines = connection.execute(_LINES_SINCE, asked).all() if behind else []
            if amended != game.beside.amended:
                game = game._replace(beside=_beside(connection, game.id))
        with self._trusting_the_log():
            moves = (_stored_move(line.move) for line in lines)
            origins = (
                Origin(line.screen, line.tap, line.seat) if line.screen else None for line in lines
            )
            game = game._replace(night=game.night.replay(moves, origins))
        self._cache.keep(game)
        return game

    def _summary(self, code: str, stored: str | None) -> Summary:
        if stored:
            with self._trusting_the_log():
                return Summary.model_validate_json(stored)
        summary = Summary.of(self.find(code).night)
        with self._connection() as connection:
            still_missing = update(GameRow).where(GameRow.code == code, GameRow.summary.is_(None))
            connection.execute(still_missing.values(summary=summary.model_dump_json()))
        return summary


def _now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


@lru_cache(maxsize=2048)
def _stored_move(text: str) -> Move:
    """A night says the same few hundred things over and over, so each is parsed once."""
    return parse_move(json.loads(text))


def _line(
    game_id: int, seq: int, at: datetime, move: Move, by: Origin | None = None
) -> dict[str, object]:
    origin = dict(zip(("screen", "tap", "seat"), by or (None, None, None), strict=True))
    return {"game_id": game_id, "seq": seq, "at": at, "move": json.dumps(dump_move(move)), **origin}


def _append(connection: Connection, before: Game, after: Game) -> None:
    if added := after.night.since(before.night.version)[::-1]:
        connection.execute(_APPEND, [_line(after.id, e.seq, _now(), e.move, e.by) for e in added])
    if after.beside.seating != before.beside.seating:
        write_seating(connection, after.id, after.beside.seating)
    if (summary := Summary.of(after.night)) != Summary.of(before.night):
        row = update(GameRow).where(GameRow.id == after.id)
        connection.execute(row.values(summary=summary.model_dump_json()))


def _amend(connection: Connection, code: str, **values: object) -> None:
    """Change what is beside a game's log, so that its screens will notice."""
    row = update(GameRow).where(GameRow.code == code)
    connection.execute(row.values(amended=GameRow.amended + 1, **values))


def _beside(connection: Connection, game_id: int) -> Beside:
    row = connection.execute(select(GameRow).where(GameRow.id == game_id)).one()
    listed = select(GameRow.code).where(GameRow.code == row.successor, ~GameRow.removed)
    return Beside(
        row.amended, row.removed, connection.scalar(listed), read_seating(connection, game_id)
    )


def _insert_game(
    connection: Connection, code: str, started: datetime, night: Night, token: str | None = None
) -> int:
    row = insert(GameRow).values(
        code=code,
        started=started,
        setup=night.setup.model_dump_json(),
        token=token,
        summary=Summary.of(night).model_dump_json(),
    )
    return connection.execute(row.returning(GameRow.id)).scalar_one()


def _twin(connection: Connection, record: Record, besides: int) -> str | None:
    """The code of a game with this record's start, setup and moves."""
    moves = [move for _, move in record.moves]
    same_start = select(GameRow.id, GameRow.code, GameRow.setup).where(
        GameRow.started == record.started, GameRow.id != besides
    )
    for game_id, code, setup in connection.execute(same_start).all():
        lines = connection.scalars(_LINES_SINCE, {"game": game_id, "version": 0})
        if [*map(_stored_move, lines)] == moves and parse_setup(json.loads(setup)) == record.setup:
            return str(code)
    return None
