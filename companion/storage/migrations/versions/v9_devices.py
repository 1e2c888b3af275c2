"""The browser that made each move."""

import sqlalchemy as sa
from alembic import op

revision = "9"
down_revision = "8"


def upgrade() -> None:
    op.add_column("moves", sa.Column("device", sa.String(32)))
