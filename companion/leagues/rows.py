"""A league's rows, read and written inside the caller's transaction."""

import json
from collections.abc import Iterable

from sqlalchemy import ColumnElement, Connection, insert, literal, select, update

from companion.leagues.types import Alias, League, LeagueGame, PastResult, Score, StoredResult
from companion.storage.league_models import AliasRow, LeagueGameRow, LeagueRow, PastResultRow
from companion.storage.models import GameRow
from companion.storage.types import Listing, Summary

LEAGUES = select(
    LeagueRow.id, LeagueRow.code, LeagueRow.name, LeagueRow.season_starts, LeagueRow.rank_by
)


class SummaryMissing(Exception):
    """A game's summary must be rebuilt from its log before the league can be read."""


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


def update_league(connection: Connection, league: League) -> None:
    settings = {"season_starts": league.season_starts, "rank_by": league.rank_by}
    row = update(LeagueRow).where(LeagueRow.id == league.id)
    connection.execute(row.values(name=league.name, **settings))


def played_games(
    connection: Connection, league: League, *only: ColumnElement[bool]
) -> list[LeagueGame]:
    """Return a league's games that are not removed, oldest first. `only` narrows them further."""
    query = (
        select(GameRow.code, GameRow.started, GameRow.date, GameRow.summary)
        .join(LeagueGameRow)
        .where(LeagueGameRow.league_id == league.id, ~GameRow.removed, *only)
        .order_by(GameRow.date, GameRow.started, GameRow.id)
    )
    games = []
    for code, started, date, stored in connection.execute(query):
        if stored is None:
            raise SummaryMissing
        summary = Summary.model_validate_json(stored)
        games.append(LeagueGame.played(Listing(code, started, False, summary, date)))
    return games


def past_results(
    connection: Connection, league: League, *only: ColumnElement[bool]
) -> list[StoredResult]:
    """Return a league's past results, removed or not, in the order in which they were added."""
    query = select(PastResultRow).where(PastResultRow.league_id == league.id, *only)
    results = []
    for row in connection.execute(query.order_by(PastResultRow.id)):
        scores = tuple(Score(*score) for score in json.loads(row.scores))
        result = PastResult(row.date, row.title, scores)
        results.append(StoredResult(row.code, row.paste, result, row.removed))
    return results


def insert_results(connection: Connection, league: League, results: Iterable[StoredResult]) -> None:
    values = [
        {
            "league_id": league.id,
            "code": stored.code,
            "paste": stored.paste,
            "date": stored.result.date,
            "title": stored.result.title,
            "scores": json.dumps(stored.result.scores),
            "removed": stored.removed,
        }
        for stored in results
    ]
    if values:
        connection.execute(insert(PastResultRow), values)


def aliases(connection: Connection, league: League) -> list[Alias]:
    """Return a league's aliases, oldest first."""
    query = select(AliasRow.name, AliasRow.member, AliasRow.game).order_by(AliasRow.id)
    return [Alias(*row) for row in connection.execute(query.where(AliasRow.league_id == league.id))]


def insert_aliases(connection: Connection, league: League, aliases: Iterable[Alias]) -> None:
    if values := [{"league_id": league.id, **alias._asdict()} for alias in aliases]:
        connection.execute(insert(AliasRow).prefix_with("OR REPLACE"), values)
