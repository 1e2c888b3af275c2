"""Named leagues, their nights, and what the banker has said about who is who."""

import sqlalchemy as sa
from alembic import op

revision = "4"
down_revision = "3"


def upgrade() -> None:
    op.create_table(
        "leagues",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("code", sa.String(10), nullable=False, unique=True),
        sa.Column("name", sa.Text, nullable=False),
    )
    op.create_table(
        "league_nights",
        sa.Column("game_id", sa.Integer, sa.ForeignKey("games.id"), primary_key=True),
        sa.Column("league_id", sa.Integer, _its_league(), nullable=False, index=True),
        sa.Column("ties", sa.Text, nullable=False),
    )
    op.create_table(
        "league_mergers",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("league_id", sa.Integer, _its_league(), nullable=False),
        sa.Column("member", sa.String(10), nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("into", sa.String(10), nullable=False),
        sa.Column("into_name", sa.Text, nullable=False),
        sa.UniqueConstraint("league_id", "member"),
    )
    # A summary now holds more, and one that is missing is rebuilt from the log.
    op.execute("UPDATE games SET summary = NULL")


def _its_league() -> sa.ForeignKey:
    return sa.ForeignKey("leagues.id", ondelete="CASCADE")
