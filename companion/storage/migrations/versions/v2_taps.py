"""The tap that each move came from, and a count of a game's changes outside its log."""

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"


def upgrade() -> None:
    op.add_column("moves", sa.Column("screen", sa.String(64)))
    op.add_column("moves", sa.Column("tap", sa.BigInteger))
    op.create_index("ix_moves_tap", "moves", ["game_id", "screen", "tap"], unique=True)
    op.add_column("games", sa.Column("amended", sa.Integer, nullable=False, server_default="0"))
