"""The checks that the backups have made, and need not make again."""

import sqlalchemy as sa
from alembic import op

revision = "11"
down_revision = "10"


def upgrade() -> None:
    op.create_table("checks", sa.Column("digest", sa.LargeBinary, primary_key=True))
