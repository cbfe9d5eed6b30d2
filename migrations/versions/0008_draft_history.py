"""The history of drafts, the ancestry of edits, merged guests, and the lifetime of cookies."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("drafts", sa.Column("sequence", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("drafts", sa.Column("seen", sa.JSON(), nullable=False, server_default="{}"))
    # An edit that 0.1.0 left in a browser names only the version that it was made from.
    # static/drafts/outbox.js gives it this writer as its parent.
    op.execute("UPDATE drafts SET writer = 'user-' || CAST(learner_id AS TEXT), sequence = version")
    op.add_column("displaced_drafts", sa.Column("writer", sa.Text()))
    op.add_column("displaced_drafts", sa.Column("sequence", sa.Integer()))
    op.create_table(
        "draft_history",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("learner_id", sa.Integer(), nullable=False),
        sa.Column("page", sa.Text(), nullable=False),
        sa.Column("cell", sa.Text(), nullable=False),
        sa.Column("saved_at", sa.DateTime(), nullable=False),
        sa.Column("source", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["learner_id"], ["learners.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_draft_history_learner_id_page", "draft_history", ["learner_id", "page"])
    op.create_table(
        "merged_guests",
        sa.Column("guest_id", sa.Integer(), nullable=False),
        sa.Column("learner_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["learner_id"], ["learners.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("learner_id", "guest_id"),
    )
    op.add_column(
        "tokens", sa.Column("persistent", sa.Boolean(), nullable=False, server_default=sa.false())
    )
