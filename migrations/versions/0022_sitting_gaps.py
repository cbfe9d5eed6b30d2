"""The times between the end of a sitting and its reopening."""

import sqlalchemy as sa
from alembic import op

revision = "0022"
down_revision = "0021"


def upgrade() -> None:
    op.add_column("sittings", sa.Column("gaps", sa.JSON(), nullable=False, server_default="[]"))
