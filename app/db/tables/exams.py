"""Exams' pools, each learner's sitting and extra time, and the condition that holds results."""

from datetime import datetime

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    ColumnElement,
    ForeignKey,
    Index,
    Integer,
    Table,
    Text,
    select,
)

from app.db.columns import Instant
from app.db.tables.base import course_key, learner_id, metadata
from app.db.tables.learning import submissions
from app.db.tables.marks import assignments

pool_exercises = Table(
    "pool_exercises",
    metadata,
    Column("assignment_id", ForeignKey("assignments.id", ondelete="CASCADE"), primary_key=True),
    Column("exercise", Text, primary_key=True),
    Column("pool", Text, nullable=False),
)

# Like the work itself, a sitting belongs to an account and not to an enrolment.
sittings = Table(
    "sittings",
    metadata,
    Column("assignment_id", ForeignKey("assignments.id", ondelete="CASCADE"), primary_key=True),
    learner_id(primary_key=True),
    Column("started_at", Instant, nullable=False),
    # Stored, so that a later change to a time limit or an entitlement cannot change a mark.
    Column("ends_at", Instant, nullable=False),
    Column("finished_early", Boolean, nullable=False),
    # True once the drafts have been submitted, after `ends_at`.
    Column("collected", Boolean, nullable=False),
    # Each time that it was reopened: when it had ended and when it ran again, as ISO 8601 text.
    Column("gaps", JSON, nullable=False, server_default="[]"),
    Index(None, "learner_id"),
    Index(None, "collected", "ends_at"),
)

# The exercises that a learner was given on starting, whether drawn from a pool or not.
sitting_exercises = Table(
    "sitting_exercises",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("assignment_id", ForeignKey("assignments.id", ondelete="CASCADE"), nullable=False),
    learner_id(),
    course_key(),
    Column("exercise", Text, nullable=False),
    # Null once the slot has been taken out of the exam. Its results are still held.
    Column("slot_id", ForeignKey("slots.id", ondelete="SET NULL")),
    # The submission that was last made from the draft, when the time ended.
    Column("collected_id", Integer),
    Index(None, "learner_id"),
    Index(None, "assignment_id"),
)

# A learner's entitlement to extra time in every exam of the class.
extra_time = Table(
    "extra_time",
    metadata,
    Column("enrolment_id", ForeignKey("enrolments.id", ondelete="CASCADE"), primary_key=True),
    Column("percent", Integer, nullable=False),
)

# All the minutes that instructors have given a learner in one exam.
added_time = Table(
    "added_time",
    metadata,
    Column("assignment_id", ForeignKey("assignments.id", ondelete="CASCADE"), primary_key=True),
    Column("enrolment_id", ForeignKey("enrolments.id", ondelete="CASCADE"), primary_key=True),
    Column("minutes", Integer, nullable=False),
    Index(None, "enrolment_id"),
)


def is_held(
    learner: ColumnElement[int] | int,
    course: ColumnElement[str] | str,
    exercise: ColumnElement[str] | str,
    since: ColumnElement[datetime] | None = None,
) -> ColumnElement[bool]:
    """Returns a condition that is true while an exam holds a learner's results in an exercise.

    With `since`, it is false for a time before the learner started that exam.
    """
    exam, given = assignments.alias("holding_exam"), sitting_exercises
    is_its_sitting = (sittings.c.assignment_id == given.c.assignment_id) & (
        sittings.c.learner_id == given.c.learner_id
    )
    query = (
        select(given.c.id)
        .select_from(given.join(exam).join(sittings, is_its_sitting))
        .where(given.c.learner_id == learner, given.c.course == course)
        .where(given.c.exercise == exercise, exam.c.holds_results, exam.c.released_at.is_(None))
        .correlate_except(given, exam, sittings)
    )
    return (query if since is None else query.where(sittings.c.started_at <= since)).exists()


IS_HELD = is_held(
    submissions.c.learner_id,
    submissions.c.course,
    submissions.c.exercise,
    submissions.c.received_at,
)
"""True for a submission whose grading its learner may not know anything about yet."""
