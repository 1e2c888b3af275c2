"""Payments, silks, and aliases that belong to a game in any league. Summaries are rebuilt."""

import sqlalchemy as sa
from alembic import op

revision = "10"
down_revision = "9"

# A game keeps its aliases from the league that it is in. If it is in none, it keeps those from the
# league that gave it an alias last.
_MOVE_ALIASES = """
    INSERT INTO game_aliases (game_id, name, member)
    SELECT games.id, alias.name, alias.member
    FROM league_aliases AS alias JOIN games ON games.code = alias.game
    WHERE alias.league_id = coalesce(
        (SELECT league_id FROM league_games WHERE game_id = games.id),
        (SELECT league_id FROM league_aliases WHERE game = games.code ORDER BY id DESC LIMIT 1)
    )
    ORDER BY alias.id
"""


def upgrade() -> None:
    op.add_column("games", sa.Column("silks", sa.JSON))
    op.create_index("ix_games_date", "games", ["date"])
    op.create_table(
        "payments",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("game_id", sa.Integer, sa.ForeignKey("games.id"), nullable=False, index=True),
        sa.Column("code", sa.String(12), nullable=False, unique=True),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.Column("payer", sa.JSON, nullable=False),
        sa.Column("payee", sa.JSON, nullable=False),
        sa.Column("pence", sa.BigInteger, nullable=False),
        sa.Column("currency", sa.Text, nullable=False),
        sa.Column("undone", sa.Boolean, nullable=False),
    )
    op.create_table(
        "game_aliases",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("game_id", sa.Integer, sa.ForeignKey("games.id"), nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("member", sa.Text, nullable=False),
        sa.UniqueConstraint("game_id", "name"),
    )
    op.execute(_MOVE_ALIASES)
    op.execute("DELETE FROM league_aliases WHERE game IN (SELECT code FROM games)")
    # From this revision, a summary holds all that an evening needs to know of its game.
    op.execute("UPDATE games SET summary = NULL")
