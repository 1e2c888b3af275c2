"""Reading and changing the leagues. No game's log is touched, and nothing is ever erased."""

from collections.abc import Sequence
from datetime import UTC, date, datetime

from sqlalchemy import ColumnElement, delete, func, select, true, tuple_, union, update
from sqlalchemy.exc import IntegrityError

from companion import codes
from companion.evening import alias_rows
from companion.evening.aliases import Aliases
from companion.evening.people import Roster
from companion.evening.scorecard import Scorecard
from companion.game.game import Game
from companion.leagues import comparing, repeats, rows
from companion.leagues.alias_changes import AliasChange
from companion.leagues.types import (
    LEAGUE_CODE_LENGTH,
    RESULT_CODE_LENGTH,
    League,
    PastResult,
)
from companion.rules.names import alphabetical
from companion.storage import evenings
from companion.storage.errors import NotFound, as_storage_error
from companion.storage.games import Games
from companion.storage.league_models import AliasRow, LeagueGameRow, LeagueRow, PastResultRow
from companion.storage.locking import import_lock
from companion.storage.models import NOT_REMOVED, GameRow, MoveRow
from companion.storage.summary import Listing

_RESULT_IS_LISTED = PastResultRow.removed_at.is_(None)


class NoSuchLeague(NotFound):
    def __str__(self) -> str:
        return "There is no league with that code. Ask the banker for its link."


class Leagues:
    def __init__(self, games: Games) -> None:
        self._games = games

    def find(self, typed_code: str) -> League:
        """Return the league with this code, or raise `NoSuchLeague` if it is absent or removed."""
        code = codes.tidy(typed_code)
        if codes.is_valid(code, LEAGUE_CODE_LENGTH):
            found = self._where(rows.LISTED, LeagueRow.code == code)
            if found:
                return found[0]
        raise NoSuchLeague

    def all(self) -> list[League]:
        """Return the leagues that have not been removed, in alphabetical order."""
        return sorted(self._where(rows.LISTED), key=lambda league: alphabetical(league.name))

    def removed(self) -> list[League]:
        return self._where(~rows.LISTED)

    def of(self, game: Game, removed: bool = False) -> League | None:
        """Return the game's league, or None.

        Removed leagues are ignored by default. If `removed` is true, only they are searched.
        """
        state = ~rows.LISTED if removed else rows.LISTED
        with self._games.transaction() as connection:
            found = rows.league_of_each_game(connection, state, GameRow.id == game.id)
        return found.get(game.code)

    def anything_is_removed(self) -> bool:
        """Return whether any game, league or past result is marked as removed."""
        games, leagues = (
            select(GameRow.id).where(~NOT_REMOVED),
            select(LeagueRow.id).where(~rows.LISTED),
        )
        results = select(PastResultRow.id).where(~_RESULT_IS_LISTED)
        with self._games.transaction() as connection:
            return any(
                connection.scalar(select(each.exists())) for each in (games, leagues, results)
            )

    def by_game(self) -> dict[str, League]:
        """Map each game's code to its league, for the games in leagues that are not removed."""
        with self._games.transaction() as connection:
            return rows.league_of_each_game(connection, rows.LISTED)

    def games(self, league: League, on: date | None = None) -> list[Scorecard]:
        """Return a league's games and past results, oldest first. `on` limits them to one date."""
        played = self.played(league, GameRow.date == on if on else true())
        results = self.past_results(league, on)
        past = repeats.past_games(results, played, self.aliases(league)) if results else []
        return sorted(past + played, key=lambda game: game.date)

    def played(self, league: League, *only: ColumnElement[bool]) -> list[Scorecard]:
        """Return the league's games that meet the conditions and are not removed, oldest first."""
        query = (
            select(GameRow.code, GameRow.started, GameRow.date, GameRow.summary)
            .join(LeagueGameRow)
            .where(LeagueGameRow.league_id == league.id, NOT_REMOVED, *only)
            .order_by(GameRow.date, GameRow.started, GameRow.id)
        )
        with self._games.transaction() as connection:
            stored = connection.execute(query).all()
        return [
            Scorecard.of(Listing(code, started, day, self._games.summary(code, summary)))
            for code, started, day, summary in stored
        ]

    def played_since(self, league: League, moment: datetime) -> list[Scorecard]:
        """Return the league's games that were started, or had a move, after this moment."""
        moves = select(MoveRow.at).where(MoveRow.game_id == GameRow.id)
        last_move = moves.order_by(MoveRow.seq.desc()).limit(1).scalar_subquery()
        return self.played(league, func.coalesce(last_move, GameRow.started) > moment)

    def dates(self, league: League) -> list[date]:
        """Return each date on which the league has a game or a past result, latest first."""
        played = select(GameRow.date).join(LeagueGameRow)
        query = union(
            played.where(LeagueGameRow.league_id == league.id, NOT_REMOVED),
            select(PastResultRow.date).filter_by(league_id=league.id).where(_RESULT_IS_LISTED),
        )
        with self._games.transaction() as connection:
            return sorted(connection.scalars(query), reverse=True)

    def past_results(self, league: League, on: date | None = None) -> list[PastResult]:
        """Return a league's past results that are not removed, earliest added first."""
        dated = PastResultRow.date == on if on else true()
        with self._games.transaction() as connection:
            return rows.past_results(connection, league, _RESULT_IS_LISTED, dated)

    def removed_results(self, league: League) -> list[PastResult]:
        with self._games.transaction() as connection:
            return rows.past_results(connection, league, ~_RESULT_IS_LISTED)

    def compare(self, league: League, results: Sequence[PastResult]) -> list[comparing.Compared]:
        """Return each pasted result with the league's game that it matches or resembles, if any."""
        with self._games.transaction() as connection:
            stored = rows.past_results(connection, league)
        return comparing.compare(results, self.played(league), stored, self.aliases(league))

    def add_results(
        self, league: League, results: Sequence[PastResult], with_doubtful: bool = False
    ) -> list[PastResult]:
        """Store the pasted results that the league does not have yet, and return the ones stored.

        A result that may be a correction of an existing game is stored only if `with_doubtful`.
        """
        # Taps wait for this lock, and it makes a form that is sent twice at once count once.
        with as_storage_error(self._games.folder), import_lock(self._games.folder):
            new = _with_codes(comparing.to_add(self.compare(league, results), with_doubtful))
            with self._games.transaction() as connection:
                rows.insert_results(connection, league, new)
        return new

    def edit_result(self, league: League, code: str, result: PastResult) -> None:
        """Update a past result's date, title and scores, saving its original date and scores."""
        row = update(PastResultRow).filter_by(league_id=league.id, code=code)
        edit = row.values(
            date=result.date,
            title=result.title,
            scores=result.scores,
            pasted_date=func.coalesce(PastResultRow.pasted_date, PastResultRow.date),
            pasted_scores=func.coalesce(PastResultRow.pasted_scores, PastResultRow.scores),
        )
        with self._games.transaction() as connection:
            connection.execute(edit)

    def remove_results(self, league: League, code: str) -> list[str]:
        """Mark past results as removed, and return the code of each one.

        `code` is either one result's code, or the code shared by results that were pasted together.
        """
        alone = PastResultRow.code == code
        results = update(PastResultRow).filter_by(league_id=league.id)
        chosen = results.where(alone | (PastResultRow.paste == code), _RESULT_IS_LISTED)
        removal = chosen.values(removed_at=datetime.now(UTC), removed_alone=alone)
        with self._games.transaction() as connection:
            return list(connection.scalars(removal.returning(PastResultRow.code)))

    def bring_results_back(self, league: League, code: str) -> None:
        """Bring back the past result with this code, and any that were removed in the same tap."""
        with self._games.transaction() as connection:
            for one in rows.past_results(connection, league, PastResultRow.code == code):
                together = update(PastResultRow).filter_by(
                    league_id=league.id, paste=one.paste, removed_at=one.removed_at
                )
                connection.execute(together.values(removed_at=None, removed_alone=False))

    def aliases(self, league: League) -> Aliases:
        """Return the league's aliases, and after them those that belong to its games."""
        with self._games.transaction() as connection:
            own = alias_rows.read(connection, _in_league(league))
            return Aliases(rows.aliases(connection, league) + own)

    def roster(self, league: League) -> Roster:
        return Roster(self.games(league), self.aliases(league))

    def roster_of_names(self, league: League) -> Roster:
        """Return a roster that has every member, but leaves out most of their older past results.

        This is much quicker to read than the whole league, which matters to a form that is redrawn
        as the banker types.
        """
        with self._games.transaction() as connection:
            latest = rows.latest_results(connection, league)
        games = [result.scorecard() for result in latest] + self.played(league)
        return Roster(sorted(games, key=lambda game: game.date), self.aliases(league))

    def create(self, name: str, code: str = "") -> League:
        """Create a league. `code` comes from the form, so a form sent twice creates only one."""
        if not codes.is_valid(code, LEAGUE_CODE_LENGTH):
            code = codes.make(LEAGUE_CODE_LENGTH)
        try:
            with self._games.transaction() as connection:
                return rows.insert_league(connection, code, name)
        except IntegrityError:
            started = self._where(rows.LISTED, LeagueRow.code == code, LeagueRow.name == name)
            return started[0] if started else self.create(name)

    def change(self, league: League) -> None:
        """Store a league's new name and settings."""
        settings = {"season_starts": league.season_starts, "rank_by": league.rank_by}
        row = update(LeagueRow).filter_by(id=league.id).values(name=league.name, **settings)
        with self._games.transaction() as connection:
            connection.execute(row)
            evenings.amend_around(connection, _in_league(league))

    def set_removed(self, code: str, removed: bool) -> League:
        """Remove the league that has this code, or bring it back."""
        row = update(LeagueRow).filter_by(code=code)
        with self._games.transaction() as connection:
            connection.execute(row.values(removed_at=datetime.now(UTC) if removed else None))
            found = rows.leagues(connection, LeagueRow.code == code)
        if not found:
            raise NoSuchLeague
        return found[0]

    def enter(self, league: League, games: Sequence[str]) -> None:
        """Move these games, given by their codes, into the league."""
        with self._games.transaction() as connection:
            for game in games:
                rows.enter(connection, league, game)
            evenings.amend_around(connection, GameRow.code.in_(games))

    def withdraw(self, league: League, game: Game) -> None:
        """Take a game out of the league. The game keeps its own aliases."""
        row = delete(LeagueGameRow).filter_by(league_id=league.id, game_id=game.id)
        with self._games.transaction() as connection:
            connection.execute(row)
            evenings.amend(connection, [game.date])

    def change_aliases(self, league: League, change: AliasChange) -> None:
        """Store a change to a league's aliases, or raise `Refusal` if it could make a loop."""
        unwanted = tuple_(AliasRow.name, AliasRow.member, AliasRow.game).in_(change.delete)
        with self._games.transaction() as connection:
            # Even deleting nothing takes the write lock, which keeps other screens out.
            connection.execute(delete(AliasRow).filter_by(league_id=league.id).where(unwanted))
            change.check(Aliases(rows.aliases(connection, league)))
            rows.insert_aliases(connection, league, [a for a in change.add if not a.is_a_games_own])
            alias_rows.change(
                connection,
                add=[alias for alias in change.add if alias.is_a_games_own],
                take_back=[alias for alias in change.delete if alias.is_a_games_own],
            )
            evenings.amend_around(connection, _in_league(league))

    def _where(self, *only: ColumnElement[bool]) -> list[League]:
        with self._games.transaction() as connection:
            return rows.leagues(connection, *only)


def _in_league(league: League) -> ColumnElement[bool]:
    """Return an SQL condition that selects the games in this league."""
    return GameRow.id.in_(select(LeagueGameRow.game_id).filter_by(league_id=league.id))


def _with_codes(results: Sequence[PastResult]) -> list[PastResult]:
    """Return the results, each with its own new `code` and all with the same new `paste` code.

    The codes have one random prefix, followed by a serial number.
    """
    start = codes.make(RESULT_CODE_LENGTH - 5)
    return [
        result._replace(code=f"{start}{number:05}", paste=f"{start}00000")
        for number, result in enumerate(results, 1)
    ]
