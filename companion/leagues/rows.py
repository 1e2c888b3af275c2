"""Reading and writing the leagues' database rows, inside the caller's transaction."""

from collections.abc import Iterable

from sqlalchemy import ColumnElement, Connection, func, insert, literal, select

from companion.evening.aliases import Alias
from companion.leagues.types import League, PastResult
from companion.storage.league_models import AliasRow, LeagueGameRow, LeagueRow, PastResultRow
from companion.storage.models import GameRow

LISTED = LeagueRow.removed_at.is_(None)
"""An SQL condition that selects the leagues that have not been removed."""

_LEAGUES = select(*LeagueRow.__table__.c[League._fields]).order_by(LeagueRow.id)


def leagues(connection: Connection, *only: ColumnElement[bool]) -> list[League]:
    """Return the leagues that meet these conditions, oldest first."""
    return [League(*row) for row in connection.execute(_LEAGUES.where(*only))]


def insert_league(connection: Connection, code: str, name: str, **columns: object) -> League:
    connection.execute(insert(LeagueRow).values(code=code, name=name, **columns))
    return leagues(connection, LeagueRow.code == code)[0]


def league_of_each_game(connection: Connection, *only: ColumnElement[bool]) -> dict[str, League]:
    """Map each game's code to its league, oldest game first. Games in no league are left out."""
    query = _LEAGUES.add_columns(GameRow.code).join_from(LeagueRow, LeagueGameRow).join(GameRow)
    found = connection.execute(query.where(*only).order_by(GameRow.id))
    return {game: League(*league) for *league, game in found}


def enter(connection: Connection, league: League, game: str) -> None:
    """Put a game, given by its code, in a league. It leaves any other league."""
    values = select(GameRow.id, literal(league.id)).where(GameRow.code == game)
    row = insert(LeagueGameRow).from_select(["game_id", "league_id"], values)
    connection.execute(row.prefix_with("OR REPLACE"))


def past_results(
    connection: Connection, league: League, *only: ColumnElement[bool]
) -> list[PastResult]:
    """Return a league's past results, removed or not, in the order in which they were added."""
    columns = PastResultRow.__table__.c[PastResult._fields]
    query = select(*columns).where(PastResultRow.league_id == league.id, *only)
    found = connection.execute(query.order_by(PastResultRow.id))
    return [PastResult.from_stored(*row) for row in found]


def latest_results(connection: Connection, league: League) -> list[PastResult]:
    """Return enough of a league's past results to include every member's name.

    That is the latest result for each name, and every result that has an alias of its own.
    """
    has_aliases = PastResultRow.code.in_(select(AliasRow.game).filter_by(league_id=league.id))
    is_listed = PastResultRow.removed_at.is_(None)
    score = func.json_each(PastResultRow.scores).table_valued("value", joins_implicitly=True)
    # Beside max(), SQLite gives the other columns of the row that has that maximum.
    by_name = (
        select(PastResultRow.id, func.max(PastResultRow.date))
        .where(PastResultRow.league_id == league.id, is_listed, ~has_aliases)
        .group_by(func.json_extract(score.c.value, "$[0]"))
        .select_from(PastResultRow, score)
        .subquery()
    )
    is_latest = PastResultRow.id.in_(select(by_name.c.id))
    return past_results(connection, league, is_listed, is_latest | has_aliases)


def insert_results(connection: Connection, league: League, results: Iterable[PastResult]) -> None:
    if values := [{"league_id": league.id, **result._asdict()} for result in results]:
        connection.execute(insert(PastResultRow), values)


def aliases(connection: Connection, league: League) -> list[Alias]:
    """Return the aliases stored with a league, oldest first. Its games' own are not included."""
    query = select(AliasRow.name, AliasRow.member, AliasRow.game).order_by(AliasRow.id)
    return [Alias(*row) for row in connection.execute(query.where(AliasRow.league_id == league.id))]


def insert_aliases(connection: Connection, league: League, aliases: Iterable[Alias]) -> None:
    if values := [{"league_id": league.id, **alias._asdict()} for alias in aliases]:
        connection.execute(insert(AliasRow).prefix_with("OR REPLACE"), values)
