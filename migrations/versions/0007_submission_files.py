"""The files of a submission to an exercise that has several."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("submissions", sa.Column("files", sa.JSON(none_as_null=True)))
