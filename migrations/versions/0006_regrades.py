"""Regrades, and an index of the submissions that could not be graded."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "regrades",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("exercise", sa.Text(), nullable=False),
        sa.Column("class_name", sa.Text()),
        sa.Column("class_id", sa.Integer()),
        sa.Column("author", sa.Text(), nullable=False),
        sa.Column("started_at", sa.DateTime(), nullable=False),
        sa.Column("applied_at", sa.DateTime()),
        sa.Column("never_lower", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["class_id"], ["classes.id"], ondelete="SET NULL"),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "reruns",
        sa.Column("grading_id", sa.Integer(), nullable=False),
        sa.Column("regrade_id", sa.Integer(), nullable=False),
        sa.Column("before_id", sa.Integer()),
        sa.Column("adopted", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["grading_id"], ["gradings.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["regrade_id"], ["regrades.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["before_id"], ["gradings.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("grading_id"),
    )
    op.create_index("ix_reruns_regrade_id", "reruns", ["regrade_id"])
    op.create_index("ix_reruns_before_id", "reruns", ["before_id"])
    faulty = sa.text("verdict = 'grader_error'")
    op.create_index(
        "ix_gradings_faulty", "gradings", ["verdict"], sqlite_where=faulty, postgresql_where=faulty
    )
