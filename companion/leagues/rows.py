"""A league's rows, read and written inside the caller's transaction."""

from collections.abc import Iterable

from sqlalchemy import Connection, insert, literal, select

from companion.leagues.types import Alias, League
from companion.storage.league_models import AliasRow, LeagueGameRow, LeagueRow
from companion.storage.models import GameRow

LEAGUES = select(LeagueRow.id, LeagueRow.code, LeagueRow.name)


def all_leagues(connection: Connection) -> list[League]:
    return [League(*row) for row in connection.execute(LEAGUES.order_by(LeagueRow.id))]


def insert_league(connection: Connection, code: str, name: str) -> League:
    row = insert(LeagueRow).values(code=code, name=name)
    return League(*connection.execute(row.returning(*LEAGUES.selected_columns)).one())


def enter(connection: Connection, league: League, game: str) -> None:
    """Put a game, given by its code, in a league. It leaves any other league."""
    values = select(GameRow.id, literal(league.id)).where(GameRow.code == game)
    row = insert(LeagueGameRow).from_select(["game_id", "league_id"], values)
    connection.execute(row.prefix_with("OR REPLACE"))


def aliases(connection: Connection, league: League) -> list[Alias]:
    """Return a league's aliases, oldest first."""
    query = select(AliasRow.name, AliasRow.member, AliasRow.game).order_by(AliasRow.id)
    return [Alias(*row) for row in connection.execute(query.where(AliasRow.league_id == league.id))]


def insert_aliases(connection: Connection, league: League, aliases: Iterable[Alias]) -> None:
    if values := [{"league_id": league.id, **alias._asdict()} for alias in aliases]:
        connection.execute(insert(AliasRow).prefix_with("OR REPLACE"), values)
