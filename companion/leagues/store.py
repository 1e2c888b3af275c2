"""Reading and changing the leagues. No game's log is touched."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import lru_cache

from sqlalchemy import (
    ColumnElement,
    Connection,
    DateTime,
    bindparam,
    delete,
    insert,
    select,
    type_coerce,
    update,
)
from sqlalchemy.exc import IntegrityError

from companion import codes
from companion.leagues.types import CODE_LENGTH, TIES, Fixture, League, Merger, Ties
from companion.rules.errors import Refusal
from companion.rules.names import alphabetical, same_name
from companion.storage.errors import NoSuchGame
from companion.storage.games import Games
from companion.storage.models import GameRow, LeagueNightRow, LeagueRow, MergerRow
from companion.storage.types import Game, Summary

_LEAGUES = select(LeagueRow.id, LeagueRow.code, LeagueRow.name)
# Left without its time zone, which is slow to add, until `_fixture` needs it.
_STARTED = type_coerce(GameRow.started, DateTime)
_FIXTURES = (
    select(GameRow.code, _STARTED, GameRow.summary, LeagueNightRow.ties)
    .join(LeagueNightRow)
    .where(LeagueNightRow.league_id == bindparam("league"), ~GameRow.removed)
    .order_by(GameRow.started, GameRow.id)
)
_MERGERS = (
    select(MergerRow.member, MergerRow.name, MergerRow.into, MergerRow.into_name)
    .where(MergerRow.league_id == bindparam("league"))
    .order_by(MergerRow.id)
)


class NoSuchLeague(NoSuchGame):
    def __str__(self) -> str:
        return "There is no league with that code. Ask the banker for its link."


class Leagues:
    def __init__(self, games: Games) -> None:
        self._games = games

    def find(self, typed_code: str) -> League:
        code = codes.tidy(typed_code)
        if codes.is_valid(code, CODE_LENGTH):
            with self._games.transaction() as connection:
                if row := connection.execute(_LEAGUES.where(LeagueRow.code == code)).first():
                    return League(*row)
        raise NoSuchLeague

    def all(self) -> list[League]:
        with self._games.transaction() as connection:
            leagues = [League(*row) for row in connection.execute(_LEAGUES)]
        return sorted(leagues, key=lambda league: alphabetical(league.name))

    def of(self, game: Game) -> League | None:
        holding = _LEAGUES.join(LeagueNightRow).where(LeagueNightRow.game_id == game.id)
        with self._games.transaction() as connection:
            row = connection.execute(holding).first()
        return League(*row) if row else None

    def by_game(self) -> dict[str, League]:
        """The league of every game that is in one, under the game's code."""
        held = _LEAGUES.add_columns(GameRow.code).join_from(LeagueRow, LeagueNightRow).join(GameRow)
        with self._games.transaction() as connection:
            return {game: League(*league) for *league, game in connection.execute(held)}

    def fixtures(self, league: League) -> list[Fixture]:
        """Its games, oldest first, without those that have been removed."""
        with self._games.transaction() as connection:
            rows = connection.execute(_FIXTURES, {"league": league.id}).all()
        if not all(summary for _, _, summary, _ in rows):
            self._games.listings()  # This rebuilds every summary that is missing.
            return self.fixtures(league)
        with self._games.trusting_the_log():
            return [_fixture(*row) for row in rows]

    def mergers(self, league: League) -> tuple[Merger, ...]:
        with self._games.transaction() as connection:
            return mergers_in(connection, league.id)

    def create(self, name: str, unless_here: bool = False) -> League:
        """A new league; or, if asked, the one that has this name already."""
        code = codes.make(CODE_LENGTH)
        with self._games.transaction() as connection:
            # Writing first takes the lock, so a form that is sent twice at once finds its twin.
            league = League(insert_league(connection, code, name), code, name)
            if unless_here and (twin := _namesake(connection, league)):
                connection.rollback()
                return twin
        return league

    def rename(self, league: League, name: str) -> None:
        with self._games.transaction() as connection:
            connection.execute(update(LeagueRow).where(LeagueRow.id == league.id).values(name=name))
            if twin := _namesake(connection, league._replace(name=name)):
                raise Refusal(f"There is already a league called {twin.name}.", "name")

    def remove(self, league: League) -> None:
        with self._games.transaction() as connection:
            connection.execute(delete(LeagueRow).where(LeagueRow.id == league.id))

    def enter(self, league: League, games: Mapping[str, Ties]) -> None:
        """Move these games, given by code, into the league. One that is in it stays as it is."""
        elsewhere = delete(LeagueNightRow).where(LeagueNightRow.league_id != league.id)
        with self._changing() as connection:
            for code, ties in games.items():
                connection.execute(elsewhere.where(_is_game(code)))
                enter_if_free(connection, league.id, code, ties)

    def withdraw(self, league: League, game: Game) -> None:
        here = delete(LeagueNightRow).where(LeagueNightRow.league_id == league.id)
        with self._games.transaction() as connection:
            connection.execute(here.where(LeagueNightRow.game_id == game.id))

    def tie(self, league: League, games: Mapping[str, Ties], merger: Merger | None = None) -> None:
        """Say who these players are, and with the same commit join two members."""
        here = LeagueNightRow.league_id == league.id
        with self._changing() as connection:
            if merger:
                connection.execute(delete(MergerRow).where(_is_merger(league, merger.member)))
                insert_merger(connection, league.id, merger)
            for code, ties in games.items():
                # An update that changes nothing, so that the row is locked as it is read.
                night = update(LeagueNightRow).where(here, _is_game(code))
                lock = night.values(ties=LeagueNightRow.ties).returning(LeagueNightRow.ties)
                if held := connection.scalar(lock):
                    connection.execute(
                        night.values(ties=_as_json({**TIES.validate_json(held), **ties}))
                    )

    def unmerge(self, league: League, member: str) -> None:
        with self._games.transaction() as connection:
            connection.execute(delete(MergerRow).where(_is_merger(league, member)))

    @contextmanager
    def _changing(self) -> Iterator[Connection]:
        """For adding rows to a league that another screen may just have removed."""
        try:
            with self._games.transaction() as connection:
                yield connection
        except IntegrityError:
            raise NoSuchLeague from None


def insert_league(connection: Connection, code: str, name: str) -> int:
    row = insert(LeagueRow).values(code=code, name=name)
    return connection.execute(row.returning(LeagueRow.id)).scalar_one()


def insert_merger(connection: Connection, league_id: int, merger: Merger) -> None:
    connection.execute(insert(MergerRow).values(league_id=league_id, **merger.model_dump()))


def mergers_in(connection: Connection, league_id: int) -> tuple[Merger, ...]:
    rows = connection.execute(_MERGERS, {"league": league_id}).mappings()
    return tuple(Merger.model_construct(**row) for row in rows)


def enter_if_free(connection: Connection, league_id: int, code: str, ties: Ties) -> None:
    free = select(GameRow.id).outerjoin(LeagueNightRow).where(LeagueNightRow.game_id.is_(None))
    if game_id := connection.scalar(free.where(GameRow.code == code)):
        night = {"game_id": game_id, "league_id": league_id, "ties": _as_json(ties)}
        connection.execute(insert(LeagueNightRow), night)


@lru_cache(maxsize=4096)
def _fixture(code: str, started: datetime, summary: str, ties: str) -> Fixture:
    """A finished night hardly ever changes, and parsing it is most of the cost of reading it."""
    parsed = Summary.model_validate_json(summary)
    held = TIES.validate_json(ties).items()
    standing = {player: tie for player, tie in held if tie.joined == parsed.joined.get(player, 0)}
    return Fixture(code, started.replace(tzinfo=UTC), parsed, standing)


def _as_json(ties: Ties) -> str:
    return TIES.dump_json(ties, exclude_defaults=True).decode()


def _is_game(code: str) -> ColumnElement[bool]:
    return LeagueNightRow.game_id.in_(select(GameRow.id).where(GameRow.code == code))


def _is_merger(league: League, member: str) -> ColumnElement[bool]:
    return (MergerRow.league_id == league.id) & (MergerRow.member == member)


def _namesake(connection: Connection, league: League) -> League | None:
    others = connection.execute(_LEAGUES.where(LeagueRow.id != league.id)).all()
    return next((League(*row) for row in others if same_name(row.name, league.name)), None)
