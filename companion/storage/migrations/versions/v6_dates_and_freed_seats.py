"""Each game's date, and the seats that the banker has freed. Summaries are rebuilt."""

import sqlalchemy as sa
from alembic import op

from companion.storage.dates import local
from companion.storage.models import Moment

revision = "6"
down_revision = "5"


def upgrade() -> None:
    op.add_column("seats", sa.Column("freed", sa.Integer))
    op.add_column("games", sa.Column("date", sa.Date, nullable=False, server_default="1970-01-01"))

    # A game keeps the date that it has been showing: the day of its start, where the app runs.
    games = sa.table(
        "games", sa.column("id"), sa.column("started", Moment), sa.column("date", sa.Date)
    )
    connection = op.get_bind()
    for game_id, started in connection.execute(sa.select(games.c.id, games.c.started)).all():
        game = sa.update(games).where(games.c.id == game_id)
        connection.execute(game.values(date=local(started).date()))

    # From this revision, summaries put players who never played last. A null one is rebuilt.
    op.execute("UPDATE games SET summary = NULL")
