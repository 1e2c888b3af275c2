"""Storing a new game, and linking it to the game that it follows."""

from datetime import UTC, datetime

from sqlalchemy import select, update

from companion.game.game import Game
from companion.rules.log import GameLog
from companion.rules.setup import Setup
from companion.storage import chains, rows
from companion.storage.dates import date_of_evening, now
from companion.storage.games import Games
from companion.storage.models import GameRow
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

    `token` identifies the form that started it. The game goes at the end of the chain that
    `follows` is in, and takes over the phones' seats. With `replacing`, `follows` is removed.
    """
    log = GameLog.begin(setup)
    started = now()
    last = _last_of_chain(games, follows) if follows else None
    with games.transaction() as connection:
        if token:
            # A token is unique, so take it from any earlier game that this form started.
            connection.execute(update(GameRow).where(GameRow.token == token).values(token=None))
        code = rows.unused_code(connection)
        record = Record(code, started, setup, [], date_of_evening(started))
        game_id = rows.insert_game(connection, record, Summary.of(log, record.time_of), token=token)
        if last:
            write_seating(connection, game_id, last.seating.carried_over(last.log, log.table))
            rows.amend(connection, last.code, successor=code)
            chains.amend_the_others(connection, last.code)
        if follows and replacing:
            rows.amend(connection, follows.code, removed_at=datetime.now(UTC))
    return games.find(code)


def started_by(games: Games, token: str) -> Game | None:
    """Return the latest game that the form with this token started, removed or not."""
    with games.transaction() as connection:
        code = connection.scalar(select(GameRow.code).where(GameRow.token == token))
    return games.find(code) if code else None


def _last_of_chain(games: Games, game: Game) -> Game:
    with games.transaction() as connection:
        last = chains.last_of_chain(connection, game.code)
    return game if last == game.code else games.find(last)
