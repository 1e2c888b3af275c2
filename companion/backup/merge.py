"""Adding a backup's games and leagues to a database that may hold some of them already.

A record is merged as a backup of one game.
"""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, select

from companion.backup import league_merge, matching
from companion.backup.contents import Backup, SavedGame
from companion.rules.errors import Refusal
from companion.rules.log import GameLog
from companion.storage import rows
from companion.storage.games import Games
from companion.storage.models import GameRow
from companion.storage.types import Record, Summary


class Merged(NamedTuple):
    codes: dict[str, str]
    """Each game's code in this database, by its code in the backup."""
    added: list[str]
    """The backup's codes for the games that were added."""
    continued: list[str]
    """The backup's codes for the games that were here, and gained moves."""
    leagues: league_merge.Report


def merge(games: Games, backup: Backup) -> Merged:
    """Add all that is missing, or raise and add nothing. Nothing that is here is taken away."""
    records = [saved.record for saved in backup.games]
    # Replaying is the slow part, so it is done before the database is locked.
    summaries = [_replay(record) for record in records]
    leagues = _parse_leagues(backup)
    if backup.leagues:
        # Merging leagues reads the summaries of the games here, and this rebuilds any missing ones.
        games.listings()
    with games.transaction() as connection:
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        with games.trusting_the_log():
            same = matching.same_games([*matching.find_matches(connection, records)])
        codes = matching.choose_codes(connection, records, same)
        added, continued = [], []
        for saved, summary in zip(backup.games, summaries, strict=True):
            record = saved.record
            match = same.get(record.code)
            if match is None:
                _add_game(connection, codes[record.code], saved, summary)
                added.append(record.code)
            elif match.moves < len(record.moves):
                rows.append_record(connection, match.id, record, after=match.moves)
                rows.amend(connection, match.code, summary=summary.model_dump_json())
                continued.append(record.code)
        _link_successors(connection, backup.games, codes)
        report = league_merge.merge(connection, leagues, codes, added)
    return Merged(codes, added, continued, report)


def _parse_leagues(backup: Backup) -> league_merge.SavedLeagues:
    games = [(saved.record, saved.removed) for saved in backup.games]
    try:
        return league_merge.parse([*backup.leagues], backup.version, games)
    except Refusal as cause:
        raise Refusal(f"A league in the backup is not right. {cause}") from None


def _replay(record: Record) -> Summary:
    """Check every move against the rules, and return the game's summary."""
    try:
        return Summary.of(GameLog.begin(record.setup).replay(move for _, move in record.moves))
    except Refusal as cause:
        raise Refusal(f"Game {record.code} cannot be played. {cause}") from None


def _add_game(connection: Connection, code: str, saved: SavedGame, summary: Summary) -> None:
    record = saved.record
    game_id = rows.insert_game(
        connection, code, record.started, record.setup, summary, removed=saved.removed
    )
    rows.append_record(connection, game_id, record)


def _link_successors(
    connection: Connection, saved_games: Sequence[SavedGame], codes: dict[str, str]
) -> None:
    """Give each game its successor from the backup, unless it has one here."""
    unlinked = set(connection.scalars(select(GameRow.code).where(GameRow.successor.is_(None))))
    for saved in saved_games:
        code = codes[saved.record.code]
        if saved.successor in codes and code in unlinked:
            rows.amend(connection, code, successor=codes[saved.successor])
