"""Bets from phones: the banker's switch, the seats that phones hold, and whose each move was."""

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"


def upgrade() -> None:
    op.add_column("moves", sa.Column("seat", sa.Integer))
    op.add_column("games", sa.Column("phones_bet", sa.Boolean, nullable=False, server_default="0"))
    op.create_table(
        "seats",
        sa.Column("game_id", sa.Integer, sa.ForeignKey("games.id"), primary_key=True),
        sa.Column("player", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("joined", sa.Integer, nullable=False),
        sa.Column("phone", sa.String(32), nullable=False),
        sa.Column("since", sa.Integer, nullable=False),
    )
