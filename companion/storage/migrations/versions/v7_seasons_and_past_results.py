"""A league's two settings, and the results that were pasted into it."""

import sqlalchemy as sa
from alembic import op

revision = "7"
down_revision = "6"


def upgrade() -> None:
    op.add_column(
        "leagues", sa.Column("season_starts", sa.Integer, nullable=False, server_default="1")
    )
    op.add_column("leagues", sa.Column("rank_by", sa.Text, nullable=False, server_default="wins"))
    its_league = sa.ForeignKey("leagues.id", ondelete="CASCADE")
    op.create_table(
        "league_results",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("league_id", sa.Integer, its_league, nullable=False),
        sa.Column("code", sa.String(12), nullable=False),
        sa.Column("paste", sa.String(12), nullable=False),
        sa.Column("date", sa.Date, nullable=False),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("scores", sa.Text, nullable=False),
        sa.Column("removed", sa.Boolean, nullable=False),
        sa.UniqueConstraint("league_id", "code"),
    )
