"""Storing a new game, and linking it to the game that it follows."""

from datetime import UTC, datetime

from sqlalchemy import Connection, select, update

from companion.game.game import Game
from companion.rules.log import GameLog
from companion.rules.setup import Setup
from companion.storage import rows
from companion.storage.dates import evening_of, now
from companion.storage.games import Games
from companion.storage.models import NOT_REMOVED, GameRow
from companion.storage.record import Record
from companion.storage.seats import write_seating
from companion.storage.summary import Summary


def start_game(
    games: Games,
    setup: Setup,
    token: str | None = None,
    follows: Game | None = None,
    replacing: bool = False,
) -> Game:
    """Store a new game, and return it.

    `token` identifies the form that started it. The game becomes the successor of `follows`, and
    takes over its phones' seats. With `replacing`, that game is also removed.
    """
    log = GameLog.begin(setup)
    started = now()
    with games.transaction() as connection:
        if token:
            # A token is unique, so take it from any earlier game that this form started.
            connection.execute(update(GameRow).where(GameRow.token == token).values(token=None))
        code = rows.unused_code(connection)
        record = Record(code, started, setup, [], evening_of(started))
        game_id = rows.insert_game(connection, record, Summary.of(log, record.time_of), token=token)
        if follows:
            seating = follows.seating.carried_over(follows.log, log.table)
            write_seating(connection, game_id, seating)
            rows.amend(connection, follows.code, successor=code)
            if replacing:
                _replace(connection, follows.code, code)
    return games.find(code)


def started_by(games: Games, token: str) -> Game | None:
    """Return the latest game that the form with this token started, unless it has been removed."""
    with games.transaction() as connection:
        listed = select(GameRow.code).where(GameRow.token == token, NOT_REMOVED)
        code = connection.scalar(listed)
    return games.find(code) if code else None


def _replace(connection: Connection, old: str, new: str) -> None:
    """Remove the old game, and make the games that led to it lead to the new one."""
    rows.amend(connection, old, removed_at=datetime.now(UTC))
    for code in connection.scalars(select(GameRow.code).where(GameRow.successor == old)).all():
        rows.amend(connection, code, successor=new)
