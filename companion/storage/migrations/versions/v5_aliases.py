"""Aliases take the place of a league's ties and mergers."""

import json

import sqlalchemy as sa
from alembic import op

from companion.rules.log import GameLog
from companion.rules.moves import parse_move
from companion.rules.setup import parse_setup
from companion.storage.migrations.released_members import ReleasedGame, as_aliases

revision = "5"
down_revision = "4"

_GAMES = sa.text(
    "SELECT id, code, removed, setup, ties FROM games JOIN league_nights ON game_id = id "
    "WHERE league_id = :league ORDER BY started, id"
)
_MOVES = sa.text("SELECT move FROM moves WHERE game_id = :game ORDER BY seq")
_MERGERS = sa.text(
    'SELECT member, name, "into" FROM league_mergers WHERE league_id = :league ORDER BY id'
)


def upgrade() -> None:
    op.create_table(
        "league_games",
        sa.Column("game_id", sa.Integer, sa.ForeignKey("games.id"), primary_key=True),
        sa.Column("league_id", sa.Integer, _its_league(), index=True),
    )
    op.execute("INSERT INTO league_games SELECT game_id, league_id FROM league_nights")
    aliases = op.create_table(
        "league_aliases",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("league_id", sa.Integer, _its_league(), nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("member", sa.Text, nullable=False),
        sa.Column("game", sa.Text, nullable=False),
        sa.UniqueConstraint("league_id", "game", "name"),
    )
    connection = op.get_bind()
    for league in connection.scalars(sa.text("SELECT id FROM leagues")).all():
        mergers = connection.execute(_MERGERS, {"league": league}).mappings()
        converted = as_aliases(_games(connection, league), [dict(each) for each in mergers])
        rows = [
            {"league_id": league, "name": name, "member": member, "game": game}
            for name, member, game in converted
        ]
        op.bulk_insert(aliases, rows)
    op.drop_table("league_nights")
    op.drop_table("league_mergers")


def _games(connection: sa.Connection, league: int) -> list[ReleasedGame]:
    """Return a league's games, read from their logs, since a stored summary may be missing."""
    games = []
    for row in connection.execute(_GAMES, {"league": league}).all():
        moves = connection.scalars(_MOVES, {"game": row.id})
        log = GameLog.begin(parse_setup(json.loads(row.setup)))
        log = log.replay(parse_move(json.loads(move)) for move in moves)
        ties = {int(player): tie for player, tie in json.loads(row.ties).items()}
        games.append(ReleasedGame.of(row.code, bool(row.removed), log, ties))
    return games


def _its_league() -> sa.ForeignKey:
    return sa.ForeignKey("leagues.id", ondelete="CASCADE")
