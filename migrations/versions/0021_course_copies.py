"""Each assignment's copy of what its marks need from the course, and when each pick was drawn."""

import sqlalchemy as sa
from alembic import op

revision = "0021"
down_revision = "0020"

COPY_POINTS = """
INSERT INTO assigned_points (assignment_id, exercise, automatic_points, questions)
SELECT a.id, m.exercise, m.automatic_points, m.questions
FROM assignments a JOIN classes c ON c.id = a.class_id JOIN marking_schemes m ON m.course = c.course
WHERE a.lesson IS NOT NULL
   OR m.exercise IN (SELECT exercise FROM slots WHERE assignment_id = a.id)
   OR m.exercise IN (SELECT exercise FROM pool_exercises WHERE assignment_id = a.id)
"""


def upgrade() -> None:
    op.create_table(
        "assigned_points",
        sa.Column("assignment_id", sa.Integer(), nullable=False),
        sa.Column("exercise", sa.Text(), nullable=False),
        sa.Column("automatic_points", sa.Float(), nullable=False),
        sa.Column("questions", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["assignment_id"], ["assignments.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("assignment_id", "exercise"),
    )
    op.execute(COPY_POINTS)
    op.drop_table("marking_schemes")
    # The server fills this from the course when it next starts.
    op.create_table(
        "assigned_topics",
        sa.Column("assignment_id", sa.Integer(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("lesson", sa.Text(), nullable=False),
        sa.Column("topic", sa.Text(), nullable=False),
        sa.Column("exercise", sa.Text()),
        sa.ForeignKeyConstraint(["assignment_id"], ["assignments.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("assignment_id", "position"),
    )
    for table in "picks", "replaced_picks":
        op.add_column(table, sa.Column("drawn_at", sa.DateTime()))
