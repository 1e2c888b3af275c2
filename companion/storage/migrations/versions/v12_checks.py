"""The checks that the backups have made, and need not make again."""

import sqlalchemy as sa
from alembic import op

revision = "12"
down_revision = "11"


def upgrade() -> None:
    op.create_table("checks", sa.Column("digest", sa.LargeBinary, primary_key=True))
