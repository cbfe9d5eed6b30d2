"""Assignments, extensions, overrides and comments. Marks are calculated, and never stored."""

from sqlalchemy import JSON, Boolean, Column, Float, ForeignKey, Index, Integer, Table, Text, false

from app.db.columns import Hundredths, Instant
from app.db.tables.base import learner_id, metadata

assignments = Table(
    "assignments",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("class_id", ForeignKey("classes.id", ondelete="CASCADE"), nullable=False),
    Column("title", Text, nullable=False),
    # Null if the assignment is a list of exercises instead of a level.
    Column("lesson", Text),
    Column("opens_at", Instant, nullable=False),
    Column("due_at", Instant, nullable=False),
    Column("closes_at", Instant, nullable=False),
    # The percentage deducted for each day, or part of a day, that work is late.
    Column("penalty", Hundredths, nullable=False),
    Column("cap", Integer),
    Column("held", Boolean, nullable=False),
    # Whether automatic hints are on. Null means that they are, unless attempts are limited.
    Column("hints", Boolean),
    # The part of each slot's points that is given by hand, for code style.
    Column("style_points", Hundredths),
    # Null while learners cannot see their reviews, or the results that an exam holds.
    Column("released_at", Instant),
    # Null unless this is an exam. It can then be started from `opens_at` until `due_at`.
    Column("exam_minutes", Integer),
    Column("holds_results", Boolean, nullable=False, server_default=false()),
    # Null to use the class's limit.
    Column("own_late_day_limit", Integer),
    Index(None, "class_id"),
    sqlite_autoincrement=True,
)

# A column of the gradebook: one exercise, a pick from a lesson's topic, or a draw from a pool.
slots = Table(
    "slots",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("assignment_id", ForeignKey("assignments.id", ondelete="CASCADE"), nullable=False),
    Column("position", Integer, nullable=False),
    Column("points", Hundredths, nullable=False),
    Column("exercise", Text),
    Column("lesson", Text),
    Column("topic", Text),
    Column("pool", Text),
    # Which of several draws from the pool this is, from 1. Null if there is only one.
    Column("draw", Integer),
    Index(None, "assignment_id"),
    sqlite_autoincrement=True,
)

# An assignment's copy of the points of each exercise that has hand-marked questions.
assigned_points = Table(
    "assigned_points",
    metadata,
    Column("assignment_id", ForeignKey("assignments.id", ondelete="CASCADE"), primary_key=True),
    Column("exercise", Text, primary_key=True),
    Column("automatic_points", Float, nullable=False),
    # Each question's name, title and points.
    Column("questions", JSON, nullable=False),
)

# An assignment's copy of its level's practice lists. They are rows, so that renames reach them.
assigned_topics = Table(
    "assigned_topics",
    metadata,
    Column("assignment_id", ForeignKey("assignments.id", ondelete="CASCADE"), primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("lesson", Text, nullable=False),
    Column("topic", Text, nullable=False),
    # Null for a topic with no practice.
    Column("exercise", Text),
)

extensions = Table(
    "extensions",
    metadata,
    Column("assignment_id", ForeignKey("assignments.id", ondelete="CASCADE"), primary_key=True),
    Column("enrolment_id", ForeignKey("enrolments.id", ondelete="CASCADE"), primary_key=True),
    Column("days", Integer, nullable=False),
    Column("attempts", Integer, nullable=False),
    Index(None, "enrolment_id"),
)

# The terms that applied until an edit or an extension replaced them.
earlier_terms = Table(
    "earlier_terms",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("assignment_id", ForeignKey("assignments.id", ondelete="CASCADE"), nullable=False),
    # Null for the terms of the whole class.
    Column("enrolment_id", ForeignKey("enrolments.id", ondelete="CASCADE")),
    Column("replaced_at", Instant, nullable=False),
    Column("opens_at", Instant, nullable=False),
    Column("closes_at", Instant, nullable=False),
    Column("cap", Integer),
    Index(None, "assignment_id"),
    Index(None, "enrolment_id"),
)

overrides = Table(
    "overrides",
    metadata,
    Column("enrolment_id", ForeignKey("enrolments.id", ondelete="CASCADE"), primary_key=True),
    Column("slot_id", ForeignKey("slots.id", ondelete="CASCADE"), primary_key=True),
    Column("points", Hundredths, nullable=False),
    Column("reason", Text, nullable=False),
    Column("author", Text, nullable=False),
    Column("made_at", Instant, nullable=False),
)

# A comment belongs to a learner and an exercise, so it outlives any one assignment.
comments = Table(
    "comments",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("class_id", ForeignKey("classes.id", ondelete="CASCADE"), nullable=False),
    learner_id(),
    Column("exercise", Text, nullable=False),
    Column("submission_id", ForeignKey("submissions.id", ondelete="CASCADE")),
    Column("author_id", ForeignKey("learners.id", ondelete="SET NULL")),
    Column("author", Text, nullable=False),
    Column("written_at", Instant, nullable=False),
    Column("text", Text, nullable=False),
    Index(None, "learner_id"),
    Index(None, "submission_id"),
    Index(None, "author_id"),
    sqlite_autoincrement=True,
)
