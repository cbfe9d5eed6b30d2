"""Assignments, extensions, overrides and comments."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def owner(name: str, table: str) -> sa.Column[int]:
    key = sa.ForeignKey(f"{table}.id", ondelete="CASCADE")
    return sa.Column(name, sa.Integer(), key, nullable=False)


def upgrade() -> None:
    op.create_table(
        "assignments",
        sa.Column("id", sa.Integer(), primary_key=True),
        owner("class_id", "classes"),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("lesson", sa.Text()),
        sa.Column("opens_at", sa.DateTime(), nullable=False),
        sa.Column("due_at", sa.DateTime(), nullable=False),
        sa.Column("closes_at", sa.DateTime(), nullable=False),
        sa.Column("penalty", sa.Integer(), nullable=False),
        sa.Column("cap", sa.Integer()),
        sa.Column("held", sa.Boolean(), nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_assignments_class_id", "assignments", ["class_id"])
    op.create_table(
        "slots",
        sa.Column("id", sa.Integer(), primary_key=True),
        owner("assignment_id", "assignments"),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("points", sa.Integer(), nullable=False),
        sa.Column("exercise", sa.Text()),
        sa.Column("lesson", sa.Text()),
        sa.Column("topic", sa.Text()),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_slots_assignment_id", "slots", ["assignment_id"])
    op.create_table(
        "extensions",
        owner("assignment_id", "assignments"),
        owner("enrolment_id", "enrolments"),
        sa.Column("days", sa.Integer(), nullable=False),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("assignment_id", "enrolment_id"),
    )
    op.create_table(
        "overrides",
        owner("enrolment_id", "enrolments"),
        owner("slot_id", "slots"),
        sa.Column("points", sa.Integer(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("author", sa.Text(), nullable=False),
        sa.Column("made_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("enrolment_id", "slot_id"),
    )
    op.create_table(
        "comments",
        sa.Column("id", sa.Integer(), primary_key=True),
        owner("class_id", "classes"),
        owner("learner_id", "learners"),
        sa.Column("exercise", sa.Text(), nullable=False),
        sa.Column(
            "submission_id", sa.Integer(), sa.ForeignKey("submissions.id", ondelete="CASCADE")
        ),
        sa.Column("author_id", sa.Integer(), sa.ForeignKey("learners.id", ondelete="SET NULL")),
        sa.Column("author", sa.Text(), nullable=False),
        sa.Column("written_at", sa.DateTime(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_comments_learner_id", "comments", ["learner_id"])
    op.create_table(
        "replaced_picks",
        sa.Column("id", sa.Integer(), primary_key=True),
        owner("learner_id", "learners"),
        sa.Column("lesson", sa.Text(), nullable=False),
        sa.Column("topic", sa.Text(), nullable=False),
        sa.Column("exercise", sa.Text(), nullable=False),
    )
    op.create_index("ix_picks_exercise_lesson", "picks", ["exercise", "lesson"])
