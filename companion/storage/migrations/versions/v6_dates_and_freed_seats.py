"""Each game's date, and the seats that the banker has freed. Summaries are rebuilt."""

from datetime import UTC, datetime

import sqlalchemy as sa
from alembic import op

revision = "6"
down_revision = "5"


def upgrade() -> None:
    op.add_column("seats", sa.Column("freed", sa.Integer))
    op.add_column("games", sa.Column("date", sa.Date, nullable=False, server_default="1970-01-01"))

    # A game keeps the date that it has been showing: the day of its start, where the app runs.
    games = sa.table(
        "games", sa.column("id"), sa.column("started", sa.DateTime), sa.column("date", sa.Date)
    )
    connection = op.get_bind()
    for game_id, started in connection.execute(sa.select(games.c.id, games.c.started)).all():
        game = sa.update(games).where(games.c.id == game_id)
        connection.execute(game.values(date=_local(started.replace(tzinfo=UTC)).date()))

    # From this revision, summaries put players who never played last. A null one is rebuilt.
    op.execute("UPDATE games SET summary = NULL")


def _local(moment: datetime) -> datetime:
    # Windows knows no time zone for the first hours of 1970.
    return moment.astimezone(max(moment, datetime(1970, 1, 3, tzinfo=UTC)).astimezone().tzinfo)
