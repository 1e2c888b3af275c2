"""The games and their logs."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "games",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("code", sa.String(6), nullable=False, unique=True),
        sa.Column("started", sa.DateTime, nullable=False, index=True),
        sa.Column("setup", sa.Text, nullable=False),
        sa.Column("token", sa.String(64), unique=True),
        sa.Column("successor", sa.String(6)),
        sa.Column("removed", sa.Boolean, nullable=False),
        sa.Column("summary", sa.Text),
    )
    op.create_table(
        "moves",
        sa.Column("game_id", sa.Integer, sa.ForeignKey("games.id"), primary_key=True),
        sa.Column("seq", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.Column("move", sa.Text, nullable=False),
    )
