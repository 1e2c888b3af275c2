"""Importing a backup or a record: add what is missing, and overwrite only what is damaged."""

from collections.abc import Collection
from datetime import UTC, datetime

from sqlalchemy import Connection, delete, func, select, update

from companion.backup import archive
from companion.backup.contents import Backup, GameReader, LeftOut, SavedGame, snapshot
from companion.backup.evenings import import_aliases, import_payments, payments_lacking
from companion.backup.manifest import SavedLeague, SavedResult
from companion.backup.matching import Match, match_games
from companion.backup.report import Report
from companion.evening.aliases import Alias
from companion.leagues import rows as league_rows
from companion.leagues.types import League
from companion.rules.errors import Refusal, explained
from companion.storage import chains, evenings, rows
from companion.storage.dates import local
from companion.storage.errors import GameDamaged, as_storage_error
from companion.storage.games import Games
from companion.storage.league_models import PastResultRow
from companion.storage.locking import import_lock
from companion.storage.models import GameRow, MoveRow
from companion.storage.record import Record, read_record
from companion.storage.summary import Summary
from companion.wording import words


def import_file(games: Games, file: bytes) -> Report:
    """Import the whole file, or raise a `Refusal` and store nothing."""
    if archive.is_zip(file):
        return import_backup(games, archive.read_backup(file))
    return import_backup(games, Backup([SavedGame.from_record(read_record(file))]))


def import_backup(games: Games, backup: Backup) -> Report:
    """Import all that a backup holds, or raise a `Refusal` and store nothing."""
    summaries = [_checked_summary(game.record) for game in backup.games]
    with (
        as_storage_error(games.folder),
        import_lock(games.folder),
        games.transaction() as connection,
    ):
        # Taps wait from here until the commit, so no game changes between matching and storing.
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        return _Import(connection, backup).run(summaries)


def would_add_anything(games: Games, backup: Backup) -> bool:
    """Return whether importing this backup would add any game, move, payment, league or result."""
    with snapshot(games) as connection:
        matches = match_games(connection, backup.games).values()
        if len(matches) < len(backup.games) or any(match.adds_moves for match in matches):
            return True
        if payments_lacking(connection, backup.games):
            return True
        here = {league.code: league for league in league_rows.leagues(connection)}
        return any(
            saved.code not in here or _results_lacking(connection, here[saved.code], saved)
            for saved in backup.leagues
        )


def _checked_summary(record: Record) -> Summary:
    with explained(f"Game {record.code} cannot be played."):
        return Summary.of(record.replay(), record.time_of)


def _results_lacking(
    connection: Connection, league: League, saved: SavedLeague
) -> list[SavedResult]:
    codes = set(connection.scalars(select(PastResultRow.code).filter_by(league_id=league.id)))
    return [result for result in saved.results if result.code not in codes]


class _Import:
    """One import, inside its transaction."""

    def __init__(self, connection: Connection, backup: Backup) -> None:
        self._connection = connection
        self._backup = backup
        self._report = Report()
        self._left_out = {each.code: each for each in backup.left_out}

    def run(self, summaries: list[Summary]) -> Report:
        games = self._backup.games
        matches = match_games(self._connection, games)
        for game, summary in zip(games, summaries, strict=True):
            match = matches.get(game.record.code)
            if match and match.agrees:
                self._continue_game(game, summary, match)
            else:
                self._add_game(game, summary, has_diverged=match is not None)
            title = words.title(summary.title, game.record.date or game.record.started.date())
            self._report.titles[self._report.codes[game.record.code]] = title
        self._link_successors()
        here = {league.code: league for league in league_rows.leagues(self._connection)}
        for saved in self._backup.leagues:
            if saved.code in here:
                self._extend_league(here[saved.code], saved)
            else:
                self._add_league(saved)
        self._add_to_evenings()
        self._report_on_leagues()
        self._report_losses()
        return self._report

    def _add_to_evenings(self) -> None:
        connection, games, report = self._connection, self._backup.games, self._report
        import_aliases(connection, games, report.codes, {*report.added, *report.continued})
        report.payments_added, report.payments_undone = import_payments(
            connection, games, report.codes
        )
        evenings.amend_around(connection, GameRow.code.in_(report.codes.values()))

    def _continue_game(self, game: SavedGame, summary: Summary, match: Match) -> None:
        report = self._report
        report.codes[game.record.code] = match.code
        if match.removed:
            report.removed.append(match.code)
        if not match.adds_moves:
            report.here_already.append(match.code)
            return
        if match.damaged:
            self._repair_game(game, match)
            report.repaired.append(match.code)
            return
        rows.insert_moves(self._connection, match.id, game.record, game.origins(), match.moves_here)
        rows.amend(self._connection, match.code, summary=summary.model_dump_json())
        report.continued.append(match.code)

    def _repair_game(self, game: SavedGame, match: Match) -> None:
        """Overwrite a damaged game with the file's copy.

        Stored moves that come after the end of the copy are kept if they can still be replayed.
        """
        connection, record, copied = self._connection, game.record, len(game.record.moves)
        delete_moves = delete(MoveRow).where(MoveRow.game_id == match.id)
        connection.execute(delete_moves.where(MoveRow.seq <= copied))
        rows.insert_moves(connection, match.id, record, game.origins())
        setup, date = record.setup.model_dump_json(), record.date or local(record.started).date()
        rows.amend(connection, match.code, setup=setup, date=date, summary=None)
        try:
            GameReader(connection).read(match.id)
        except GameDamaged:
            lost = connection.execute(delete_moves.where(MoveRow.seq > copied)).rowcount
            self._left_out[record.code] = LeftOut.of(record)._replace(moves=copied + lost)
            # A game's revision counts its moves too, and must rise for its screens to redraw.
            row = update(GameRow).filter_by(id=match.id)
            connection.execute(row.values(amended=GameRow.amended + lost))

    def _add_game(self, game: SavedGame, summary: Summary, has_diverged: bool) -> None:
        """Add a game, keeping its code if that is free so that links to it still work.

        If it `has_diverged` from a stored copy, it is added as a removed game.
        """
        connection, report = self._connection, self._report
        record, details = game
        if connection.scalar(select(GameRow.id).filter_by(code=record.code)):
            record = record._replace(code=rows.unused_code(connection))
        # A game that was played on in two ways must count only once, so the file's way is removed.
        removed_at = datetime.now(UTC) if has_diverged else details.removed_at
        game_id = rows.insert_game(
            connection,
            record,
            summary,
            removed_at=removed_at,
            phones_bet=details.phones_bet,
            silks=details.silks,
        )
        rows.insert_moves(connection, game_id, record, game.origins())
        report.codes[details.code] = record.code
        report.added.append(record.code)
        if removed_at:
            report.removed.append(record.code)
        if has_diverged:
            report.second_versions.append(record.code)

    def _link_successors(self) -> None:
        """Copy the file's "Play again" links, for each stored game that has no such link yet."""
        connection, codes = self._connection, self._report.codes
        for _, details in self._backup.games:
            code, successor = codes[details.code], codes.get(details.successor or "")
            if successor and not connection.scalar(select(GameRow.successor).filter_by(code=code)):
                if code in (successor, *chains.games_after(connection, successor)):
                    raise Refusal(f"In the backup, game {details.code} follows itself.")
                rows.amend(connection, code, successor=successor)
                chains.amend_the_others(connection, code)

    def _add_league(self, saved: SavedLeague) -> None:
        """Add a new league with its games, except any that are in another league already."""
        settings = saved.model_dump(include={"season_starts", "rank_by", "removed_at"})
        league = league_rows.insert_league(self._connection, saved.code, saved.name, **settings)
        in_a_league = league_rows.league_of_each_game(self._connection, league_rows.LISTED)
        games = self._games_of(saved)
        self._add_games_and_results(
            league, saved, [game for game in games if game not in in_a_league]
        )
        league_rows.insert_aliases(self._connection, league, self._aliases_of(saved))
        self._report.leagues_added += 1

    def _extend_league(self, league: League, saved: SavedLeague) -> None:
        added = set(self._report.added)
        games = [game for game in self._games_of(saved) if game in added]
        # Backup format 1 renumbered members who share a name, so its "John 2" may not be ours.
        if self._backup.version > 1:
            self._add_games_and_results(league, saved, games)
        self._report.leagues_here_already += 1

    def _report_on_leagues(self) -> None:
        """Report which of the file's leagues are removed in the database.

        Also report each game that is in a league in the file, but not in the database.
        """
        here = {league.code: league for league in league_rows.leagues(self._connection)}
        league_of = league_rows.league_of_each_game(self._connection)
        for saved in self._backup.leagues:
            league = here[saved.code]
            games = self._games_of(saved)
            self._report.left_outside += [game for game in games if league_of.get(game) != league]
            if league.removed_at:
                self._report.removed_leagues.append(league.name)

    def _report_losses(self) -> None:
        """Report each damaged game or league that the backup left out, if it is still missing."""
        leagues = {league.code for league in league_rows.leagues(self._connection)}
        length = select(func.count()).where(MoveRow.game_id == GameRow.id).scalar_subquery()
        for each in self._left_out.values():
            moves = self._connection.scalar(select(length).where(GameRow.code == each.code))
            if moves is None and each.code not in leagues:
                self._report.losses.not_found.append(each.name)
            elif moves is not None and moves < each.moves:
                self._report.losses.cut_short.append(each.name)

    def _games_of(self, saved: SavedLeague) -> list[str]:
        return [self._report.codes[game] for game in saved.games if game in self._report.codes]

    def _add_games_and_results(
        self, league: League, saved: SavedLeague, games: Collection[str]
    ) -> None:
        """Add these games to a league, and also any of the file's past results that it lacks."""
        for game in games:
            league_rows.enter(self._connection, league, game)
        results = _results_lacking(self._connection, league, saved)
        league_rows.insert_results(self._connection, league, (each.as_stored() for each in results))
        self._report.results_added += len(results)
        self._report.results_removed += sum(1 for each in results if each.removed_at)

        new = {*games, *(result.code for result in results)}
        aliases = [alias for alias in self._aliases_of(saved) if alias.game in new]
        league_rows.insert_aliases(self._connection, league, aliases)

    def _aliases_of(self, saved: SavedLeague) -> list[Alias]:
        codes = self._report.codes
        return [Alias(a.name, a.member, codes.get(a.game, a.game)) for a in saved.aliases]
