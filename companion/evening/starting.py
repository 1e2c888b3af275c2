"""Storing a new game, and linking it to the game that it follows."""

from datetime import UTC, datetime

from sqlalchemy import insert, select, update

from companion.evening import alias_rows
from companion.evening.next_table import NextTable
from companion.evening.store import Evenings
from companion.game.game import Game
from companion.game.seating import Seating
from companion.rules.log import GameLog
from companion.rules.setup import Setup
from companion.storage import chains, evenings, rows
from companion.storage.dates import date_of_evening, now
from companion.storage.games import Games
from companion.storage.league_models import LeagueGameRow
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
    league_id: int | None = None,
    table: NextTable | None = None,
) -> Game:
    """Store a new game, and return it.

    `token` identifies the form that started it. `follows` is the game that "Play again" was tapped
    in. The new game is linked after it, and phones keep their seats. If `replacing` is true,
    `follows` is removed. `table` holds the banker's answers about who is who. Without it, players
    are matched by name.
    """
    started = now()
    day = date_of_evening(started)
    last = _last_of_chain(games, follows) if follows else None
    if follows and not table:
        table = NextTable(Evenings(games).of(follows.code), follows, setup.players)
    seating = _seating_after(games, last, table) if last and table else Seating()
    silks = table.silks().sets if table else None
    with games.transaction() as connection:
        if token:
            # A token is unique, so take it from any earlier game that this form started.
            connection.execute(update(GameRow).where(GameRow.token == token).values(token=None))
        record = Record(rows.unused_code(connection), started, setup, [], day)
        summary = Summary.of(GameLog.begin(setup), record.time_of)
        game_id = rows.insert_game(connection, record, summary, token=token, silks=silks)
        if league_id:
            connection.execute(insert(LeagueGameRow).values(game_id=game_id, league_id=league_id))
        if table:
            alias_rows.change(connection, table.aliases(record.code))
        if last:
            write_seating(connection, game_id, seating)
            rows.amend(connection, last.code, successor=record.code)
            chains.amend_the_others(connection, last.code)
        if follows and replacing:
            rows.amend(connection, follows.code, removed_at=datetime.now(UTC))
        if last or league_id:
            evenings.amend(connection, [day])
    return games.find(record.code)


def started_by(games: Games, token: str) -> Game | None:
    """Return the latest game that the form with this token started, removed or not."""
    with games.transaction() as connection:
        code = connection.scalar(select(GameRow.code).where(GameRow.token == token))
    return games.find(code) if code else None


def _last_of_chain(games: Games, game: Game) -> Game:
    with games.transaction() as connection:
        last = chains.last_of_chain(connection, game.code)
    return game if last == game.code else games.find(last)


def _seating_after(games: Games, last: Game, table: NextTable) -> Seating:
    """Return the phones' seats for a new game, carried over from `last`, the game before it."""
    if last.code not in table.evening.games:
        table = NextTable(Evenings(games).of(last.code), last, table.players)
    return last.seating.carried_over(last.log, table.new_ids(last.code))
