"""When each game, league and past result was removed. Summaries are rebuilt."""

import sqlalchemy as sa
from alembic import op

revision = "8"
down_revision = "7"

# Earlier revisions did not store the time, so whatever they removed is listed last.
_LONG_AGO = "1970-01-01 00:00:00.000000"


def upgrade() -> None:
    for table in ("games", "leagues", "league_results"):
        op.add_column(table, sa.Column("removed_at", sa.DateTime))
    for table in ("games", "league_results"):
        op.execute(f"UPDATE {table} SET removed_at = '{_LONG_AGO}' WHERE removed")
        op.drop_column(table, "removed")
    with op.batch_alter_table("league_results") as results:
        results.alter_column("scores", type_=sa.JSON)

    # A game that is in no league has no row.
    op.execute("DELETE FROM league_games WHERE league_id IS NULL")
    with op.batch_alter_table("league_games") as games:
        games.alter_column("league_id", nullable=False)

    # From this revision, a summary holds the time from which its game is decided.
    op.execute("UPDATE games SET summary = NULL")
