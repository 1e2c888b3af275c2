"""Finding the games that make up an evening.

Games are in one evening if they have the same date, and "Play again" or a league links them. A
removed game or league still counts as a link. Otherwise removing it would split the evening, and
debts that were paid would come back.
"""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, String, bindparam, select, type_coerce, update

from companion.linking import group_numbers
from companion.storage.league_models import LeagueGameRow
from companion.storage.models import NOT_REMOVED, GameRow
from companion.storage.summary import parse_summary


class Linked(NamedTuple):
    """The facts about a game that decide which evening it is in."""

    code: str
    date: str
    """The date as text. It is not parsed, so one game's damaged date cannot fail the query."""
    successor: str | None
    league_id: int | None
    removed: bool


_DATE_AS_TEXT = type_coerce(GameRow.date, String)
EVERY_GAME = (
    select(GameRow.code, _DATE_AS_TEXT, GameRow.successor, LeagueGameRow.league_id, ~NOT_REMOVED)
    .outerjoin(LeagueGameRow)
    .order_by(GameRow.started, GameRow.id)
)
"""The query for the fields of `Linked`, oldest game first."""
# Two games of one date may be linked through a game of another, so each chain is followed on.
_ITS_DATE = select(GameRow.date).where(GameRow.code == bindparam("game")).scalar_subquery()
_REACHED = select(GameRow.code, GameRow.successor).filter_by(date=_ITS_DATE).cte(recursive=True)
_REACHED = _REACHED.union(
    select(GameRow.code, GameRow.successor).where(GameRow.code == _REACHED.c.successor)
)
_GAMES_NEAR = EVERY_GAME.where(GameRow.code.in_(select(_REACHED.c.code)))


def evening_of(connection: Connection, code: str) -> list[Linked]:
    """Return the games in the same evening as this one, removed or not, oldest first."""
    near = [Linked(*row) for row in connection.execute(_GAMES_NEAR, {"game": code})]
    return next(games for games in grouped(near) if any(game.code == code for game in games))


def grouped(games: Sequence[Linked]) -> list[list[Linked]]:
    """Sort games into evenings, keeping their order."""
    chain_of = group_numbers([game.code, game.successor or game.code] for game in games)

    def links(game: Linked) -> list[object]:
        chain = ("chain", chain_of[game.code], game.date)
        league = ("league", game.league_id, game.date)
        return [game.code, chain, league] if game.league_id else [game.code, chain]

    evening_number = group_numbers(map(links, games))
    evenings = defaultdict(list)
    for game in games:
        evenings[evening_number[game.code]].append(game)
    return list(evenings.values())


def is_first(connection: Connection, code: str) -> bool:
    """Return whether no earlier game of this game's evening has finished.

    Removed games, and games that were ended before they got going, are ignored.
    """
    codes = [game.code for game in evening_of(connection, code)]
    earlier = GameRow.code.in_(codes[: codes.index(code)])
    for stored in connection.scalars(select(GameRow.summary).where(earlier, NOT_REMOVED)).all():
        # A summary that is missing or damaged is not worth a replay of its game here.
        with suppress(ValueError):
            summary = parse_summary(stored or "")
            if summary.finished and summary.got_going:
                return False
    return True


def amend(connection: Connection, dates: Iterable[dt.date], but: str = "") -> None:
    """Make the screens of every game on these dates redraw. `but` is the code of a game to skip."""
    games = update(GameRow).where(GameRow.date.in_(set(dates)), GameRow.code != but)
    connection.execute(games.values(amended=GameRow.amended + 1))


def amend_around(connection: Connection, games: ColumnElement[bool]) -> None:
    """Make the screens redraw for every game on the same date as a game that matches `games`."""
    dates = select(GameRow.date).where(games).correlate(None)
    nearby = update(GameRow).where(GameRow.date.in_(dates))
    connection.execute(nearby.values(amended=GameRow.amended + 1))
