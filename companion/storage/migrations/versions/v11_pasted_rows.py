"""The row that each past result was pasted as, and whether it was removed without its paste."""

import sqlalchemy as sa
from alembic import op

revision = "11"
down_revision = "10"


def upgrade() -> None:
    for column in (
        sa.Column("pasted_date", sa.Date),
        sa.Column("pasted_scores", sa.JSON),
        sa.Column("twins", sa.Integer, nullable=False, server_default="0"),
        sa.Column("removed_alone", sa.Boolean, nullable=False, server_default="0"),
    ):
        op.add_column("league_results", column)
