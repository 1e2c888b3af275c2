"""Adding a backup's games and leagues to a database that may hold some of them already.

A record is merged as a backup of one game.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, select
from sqlalchemy.exc import IntegrityError

from companion.backup import league_merge, new_moves
from companion.backup.contents import Backup
from companion.backup.matching import Arrival, match_games
from companion.rules.errors import Refusal
from companion.rules.log import GameLog
from companion.storage import rows
from companion.storage.errors import as_storage_error
from companion.storage.games import Games
from companion.storage.locking import import_lock
from companion.storage.models import GameRow
from companion.storage.types import Record, Summary


class Merged(NamedTuple):
    games: list[Arrival]
    titles: dict[str, str]
    """Each game's title in the file, by its code here. It is empty if the game has none."""
    linked: list[Arrival]
    """The games that were given the backup's successor."""
    leagues: league_merge.Report


def merge(games: Games, backup: Backup) -> Merged:
    """Add all that is missing, or raise and add nothing. Nothing that is here is taken away."""
    summaries = [_replay(saved.record) for saved in backup.games]
    leagues = _parse_leagues(backup)
    if backup.leagues:
        # Merging leagues reads the summaries of the games here, and this rebuilds any missing ones.
        games.listings()
    try:
        with as_storage_error(games.folder), import_lock(games.folder):
            return _store(games, backup, summaries, leagues)
    except IntegrityError:
        raise Refusal(
            "One of those games was played on here during the import, so nothing was added. "
            "Import the file again."
        ) from None


def _replay(record: Record) -> Summary:
    """Check every move against the rules, and return the game's summary."""
    try:
        return Summary.of(GameLog.begin(record.setup).replay(move for _, move in record.moves))
    except Refusal as cause:
        raise Refusal(f"Game {record.code} cannot be played. {cause}") from None


def _parse_leagues(backup: Backup) -> league_merge.SavedLeagues:
    games = [(saved.record, saved.removed) for saved in backup.games]
    try:
        return league_merge.parse([*backup.leagues], backup.version, games)
    except Refusal as cause:
        raise Refusal(f"A league in the backup is not right. {cause}") from None


def _store(
    games: Games, backup: Backup, summaries: Sequence[Summary], leagues: league_merge.SavedLeagues
) -> Merged:
    with games.transaction() as connection:
        with games.reading_stored_data():
            arrivals = match_games(connection, backup.games)
        new_moves.begin(connection)
        for game in arrivals:
            new_moves.add(connection, game.code, game.saved, skip=game.moves_here)

        # The database is locked from the first write below, and taps wait until the commit.
        titles = {}
        for game, summary in zip(arrivals, summaries, strict=True):
            _write_game(connection, game, summary)
            titles[game.code] = summary.title
        new_moves.store(connection)
        codes_here = {game.saved.record.code: game.code for game in arrivals}
        linked = _link_successors(connection, arrivals, codes_here)
        added = {game.saved.record.code for game in arrivals if game.is_new}
        report = league_merge.merge(connection, leagues, codes_here, added)
    return Merged(arrivals, titles, linked, report)


def _write_game(connection: Connection, game: Arrival, summary: Summary) -> None:
    """Insert a new game's row, or update the row of one that gains moves."""
    saved, record = game.saved, game.saved.record
    if game.is_new:
        rows.insert_game(
            connection,
            game.code,
            record.started,
            record.setup,
            summary,
            game.date,
            removed=saved.removed,
            phones_bet=bool(saved.phones_bet),
        )
    elif game.gains_moves:
        rows.amend(connection, game.code, summary=summary.model_dump_json())
        if saved.phones_bet:
            rows.amend(connection, game.code, phones_bet=True)


def _link_successors(
    connection: Connection, arrivals: Sequence[Arrival], codes_here: Mapping[str, str]
) -> list[Arrival]:
    """Give each game that has no successor the one in the backup, and return those games."""
    links = connection.execute(select(GameRow.code, GameRow.successor))
    successors = {code: successor for code, successor in links if successor}
    linked = []
    for game in arrivals:
        successor = codes_here.get(game.saved.successor or "")
        if successor and game.code not in successors:
            if _leads_to(successors, successor, game.code):
                raise Refusal(f"In the backup, game {game.saved.record.code} follows itself.")
            rows.amend(connection, game.code, successor=successor)
            successors[game.code] = successor
            linked.append(game)
    return linked


def _leads_to(successors: Mapping[str, str], start: str, end: str) -> bool:
    seen = {start}
    while start in successors and successors[start] not in seen:
        start = successors[start]
        seen.add(start)
    return end in seen
