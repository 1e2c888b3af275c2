"""Reading and changing the leagues. No game's log is touched."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from sqlalchemy import Connection, bindparam, delete, select, update
from sqlalchemy.exc import IntegrityError

from companion import codes
from companion.leagues import rows
from companion.leagues.alias_changes import AliasChange
from companion.leagues.aliases import Aliases
from companion.leagues.members import Members
from companion.leagues.types import CODE_LENGTH, League, LeagueGame
from companion.rules.errors import Refusal
from companion.rules.names import alphabetical, same_name
from companion.storage.errors import NoSuchGame
from companion.storage.games import Games
from companion.storage.league_models import AliasRow, LeagueGameRow, LeagueRow
from companion.storage.models import GameRow
from companion.storage.types import Summary
from companion.taps.game import Game

_GAMES = (
    select(GameRow.code, GameRow.started, GameRow.summary)
    .join(LeagueGameRow)
    .where(LeagueGameRow.league_id == bindparam("league"), ~GameRow.removed)
    .order_by(GameRow.started, GameRow.id)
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
                if row := connection.execute(rows.LEAGUES.where(LeagueRow.code == code)).first():
                    return League(*row)
        raise NoSuchLeague

    def all(self) -> list[League]:
        with self._games.transaction() as connection:
            leagues = rows.all_leagues(connection)
        return sorted(leagues, key=lambda league: alphabetical(league.name))

    def of(self, game: Game) -> League | None:
        """Return the league that a game is in, if any."""
        query = rows.LEAGUES.join(LeagueGameRow).where(LeagueGameRow.game_id == game.id)
        with self._games.transaction() as connection:
            row = connection.execute(query).first()
        return League(*row) if row else None

    def by_game(self) -> dict[str, League]:
        """Return the league of every game that is in one, under the game's code."""
        query = rows.LEAGUES.add_columns(GameRow.code)
        query = query.join_from(LeagueRow, LeagueGameRow).join(GameRow)
        with self._games.transaction() as connection:
            return {game: League(*league) for *league, game in connection.execute(query)}

    def games(self, league: League) -> list[LeagueGame]:
        """Return a league's games, oldest first, without those that have been removed."""
        with self._games.transaction() as connection:
            stored = connection.execute(_GAMES, {"league": league.id}).all()
        if not all(row.summary for row in stored):
            self._games.listings()  # This rebuilds every summary that is missing.
            return self.games(league)
        with self._games.trusting_the_log():
            return [
                LeagueGame(row.code, row.started, Summary.model_validate_json(row.summary))
                for row in stored
            ]

    def aliases(self, league: League) -> Aliases:
        with self._games.transaction() as connection:
            return Aliases(rows.aliases(connection, league))

    def members(self, league: League) -> Members:
        return Members(self.games(league), self.aliases(league))

    def create(self, name: str, unless_here: bool = False) -> League:
        """Start a league. With `unless_here`, return instead any league that has this name."""
        with self._games.transaction() as connection:
            # Writing first takes the lock, so a form that is sent twice at once starts one league.
            league = rows.insert_league(connection, codes.make(CODE_LENGTH), name)
            if unless_here and (namesake := _namesake(connection, league)):
                connection.rollback()
                return namesake
        return league

    def rename(self, league: League, name: str) -> None:
        with self._games.transaction() as connection:
            connection.execute(update(LeagueRow).where(LeagueRow.id == league.id).values(name=name))
            if namesake := _namesake(connection, league._replace(name=name)):
                raise Refusal(f"There is already a league called {namesake.name}.", "name")

    def remove(self, league: League) -> None:
        with self._games.transaction() as connection:
            connection.execute(delete(LeagueRow).where(LeagueRow.id == league.id))

    def enter(self, league: League, games: Iterable[str]) -> None:
        """Move these games, given by their codes, into the league."""
        with self._adding_rows() as connection:
            for game in games:
                rows.enter(connection, league, game)

    def withdraw(self, league: League, game: Game) -> None:
        """Take a game out of the league. Its aliases are kept, in case it comes back."""
        row = update(LeagueGameRow).filter_by(league_id=league.id, game_id=game.id)
        with self._games.transaction() as connection:
            connection.execute(row.values(league_id=None))

    def change_aliases(self, league: League, change: AliasChange) -> None:
        with self._adding_rows() as connection:
            for alias in change.delete:
                row = delete(AliasRow).filter_by(league_id=league.id, **alias._asdict())
                connection.execute(row)
            rows.insert_aliases(connection, league, change.add)

    @contextmanager
    def _adding_rows(self) -> Iterator[Connection]:
        """Open a transaction that raises `NoSuchLeague` if the league has just been removed."""
        try:
            with self._games.transaction() as connection:
                yield connection
        except IntegrityError:
            raise NoSuchLeague from None


def _namesake(connection: Connection, league: League) -> League | None:
    for other in rows.all_leagues(connection):
        if other.id != league.id and same_name(other.name, league.name):
            return other
    return None
