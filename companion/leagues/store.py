"""Reading and changing the leagues. No game's log is touched."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date, datetime

from sqlalchemy import ColumnElement, Connection, delete, func, select, true, union, update
from sqlalchemy.exc import IntegrityError

from companion import codes
from companion.leagues import rows
from companion.leagues.alias_changes import AliasChange
from companion.leagues.aliases import Aliases
from companion.leagues.known_games import KnownGames
from companion.leagues.members import Roster
from companion.leagues.types import (
    LEAGUE_CODE_LENGTH,
    RESULT_CODE_LENGTH,
    League,
    LeagueGame,
    PastResult,
    StoredResult,
)
from companion.rules.errors import Refusal
from companion.rules.names import alphabetical, same_name
from companion.storage.errors import NotFound, as_storage_error
from companion.storage.games import Games
from companion.storage.league_models import AliasRow, LeagueGameRow, LeagueRow, PastResultRow
from companion.storage.locking import import_lock
from companion.storage.models import GameRow, MoveRow
from companion.taps.game import Game


class NoSuchLeague(NotFound):
    def __str__(self) -> str:
        return "There is no league with that code. Ask the banker for its link."


class Leagues:
    def __init__(self, games: Games) -> None:
        self._games = games

    def find(self, typed_code: str) -> League:
        code = codes.tidy(typed_code)
        if codes.is_valid(code, LEAGUE_CODE_LENGTH):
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

    def games(self, league: League, on: date | None = None) -> list[LeagueGame]:
        """Return a league's games and past results, oldest first, or only those of one date."""
        played = self._played(league, GameRow.date == on if on else true())
        past = [LeagueGame.past(stored) for stored in self.past_results(league, on)]
        return sorted(past + played, key=lambda game: game.date)

    def played_since(self, league: League, moment: datetime) -> list[LeagueGame]:
        """Return the league's games that were started, or had a move, after this moment."""
        moves = select(MoveRow.at).where(MoveRow.game_id == GameRow.id)
        last_move = moves.order_by(MoveRow.seq.desc()).limit(1).scalar_subquery()
        return self._played(league, func.coalesce(last_move, GameRow.started) > moment)

    def dates(self, league: League) -> list[date]:
        """Return each date on which the league has a game or a past result, latest first."""
        played = select(GameRow.date).join(LeagueGameRow)
        query = union(
            played.where(LeagueGameRow.league_id == league.id, ~GameRow.removed),
            select(PastResultRow.date).filter_by(league_id=league.id, removed=False),
        )
        with self._games.transaction() as connection:
            return sorted(connection.scalars(query), reverse=True)

    def past_results(self, league: League, on: date | None = None) -> list[StoredResult]:
        """Return those that have not been removed, in the order in which they were added."""
        dated = PastResultRow.date == on if on else true()
        with self._games.transaction() as connection, self._games.reading_stored_data():
            return rows.past_results(connection, league, ~PastResultRow.removed, dated)

    def add_results(self, league: League, results: Sequence[PastResult]) -> int:
        """Add those of the results that the league does not have, and return how many they are."""
        # Taps wait for this lock, and it makes a form that is sent twice at once count once.
        with as_storage_error(self._games.folder), import_lock(self._games.folder):
            new = KnownGames(self.games(league), self.aliases(league)).lacking(results)
            with self._adding_rows() as connection:
                rows.insert_results(connection, league, _with_codes(new))
        return len(new)

    def remove_results(self, league: League, code: str) -> int:
        """Remove the past result or the whole paste that has this code. Return how many went."""
        chosen = (PastResultRow.code == code) | (PastResultRow.paste == code)
        results = update(PastResultRow).filter_by(league_id=league.id, removed=False).where(chosen)
        with self._games.transaction() as connection:
            return connection.execute(results.values(removed=True)).rowcount

    def aliases(self, league: League) -> Aliases:
        with self._games.transaction() as connection:
            return Aliases(rows.aliases(connection, league))

    def roster(self, league: League) -> Roster:
        return Roster(self.games(league), self.aliases(league))

    def create(self, name: str, *, may_share_name: bool) -> League:
        with self._games.transaction() as connection:
            # Writing first takes the lock, so a form that is sent twice at once starts one league.
            league = rows.insert_league(connection, codes.make(LEAGUE_CODE_LENGTH), name)
            if not may_share_name:
                _check_name_is_free(connection, league)
        return league

    def change(self, league: League, changed: League) -> None:
        """Store a league's new name and settings."""
        with self._games.transaction() as connection:
            rows.update_league(connection, changed)
            if changed.name != league.name:
                _check_name_is_free(connection, changed)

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

    def _played(self, league: League, only: ColumnElement[bool]) -> list[LeagueGame]:
        try:
            with self._games.transaction() as connection, self._games.reading_stored_data():
                return rows.played_games(connection, league, only)
        except rows.SummaryMissing:
            self._games.listings()  # This rebuilds every summary that is missing.
            return self._played(league, only)

    @contextmanager
    def _adding_rows(self) -> Iterator[Connection]:
        """Open a transaction that raises `NoSuchLeague` if the league has just been removed."""
        try:
            with self._games.transaction() as connection:
                yield connection
        except IntegrityError:
            raise NoSuchLeague from None


def _with_codes(results: Sequence[PastResult]) -> list[StoredResult]:
    """Give a paste and its results codes that share a random start and end in a serial number."""
    start = codes.make(RESULT_CODE_LENGTH - 5)
    return [
        StoredResult(code=f"{start}{number:05}", paste=f"{start}00000", result=result)
        for number, result in enumerate(results, 1)
    ]


def _check_name_is_free(connection: Connection, league: League) -> None:
    for other in rows.all_leagues(connection):
        if other.id != league.id and same_name(other.name, league.name):
            raise Refusal(f"There is already a league called {other.name}.", "name")
