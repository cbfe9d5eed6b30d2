"""Marking by hand: rubrics, reviews, claims, second looks, and the outputs that markers see."""

from sqlalchemy import (
    JSON,
    Column,
    ForeignKey,
    Index,
    Integer,
    Table,
    Text,
    UniqueConstraint,
)

from app.db.columns import Hundredths, Instant
from app.db.tables.base import learner_id, metadata

# What one cell or file showed. It can be megabytes, so it is kept out of `gradings.report`.
grading_outputs = Table(
    "grading_outputs",
    metadata,
    Column("grading_id", ForeignKey("gradings.id", ondelete="CASCADE"), primary_key=True),
    Column("part", Text, primary_key=True),
    # A hash of the events, so that answers can be compared without reading them.
    Column("digest", Text, nullable=False),
    Column("events", JSON, nullable=False),
)

rubric_items = Table(
    "rubric_items",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("class_id", ForeignKey("classes.id", ondelete="CASCADE"), nullable=False),
    # Empty for the rubric for code style, which all of a class's exercises share.
    Column("exercise", Text, nullable=False),
    Column("question", Text, nullable=False),
    Column("text", Text, nullable=False),
    # Negative for a deduction.
    Column("points", Hundredths, nullable=False),
    Column("version", Integer, nullable=False),
    Index(None, "class_id"),
    sqlite_autoincrement=True,
)

# A review belongs to a submission, so it outlives any grading and any one assignment.
reviews = Table(
    "reviews",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("class_id", ForeignKey("classes.id", ondelete="CASCADE"), nullable=False),
    Column("submission_id", ForeignKey("submissions.id", ondelete="CASCADE"), nullable=False),
    Column("question", Text, nullable=False),
    # The points before any rubric item is applied.
    Column("base_points", Hundredths, nullable=False),
    Column("comment", Text, nullable=False),
    Column("line_comments", JSON, nullable=False),
    # When this answer was first received. The late penalty on its points is counted to then.
    Column("answered_at", Instant, nullable=False),
    Column("version", Integer, nullable=False),
    Column("author", Text, nullable=False),
    Column("saved_at", Instant, nullable=False),
    UniqueConstraint("submission_id", "class_id", "question"),
    Index(None, "class_id"),
    sqlite_autoincrement=True,
)

review_items = Table(
    "review_items",
    metadata,
    Column("review_id", ForeignKey("reviews.id", ondelete="CASCADE"), primary_key=True),
    Column("item_id", ForeignKey("rubric_items.id", ondelete="CASCADE"), primary_key=True),
    Index(None, "item_id"),
)

# The answers that markers have open, or will open next.
marking_claims = Table(
    "marking_claims",
    metadata,
    Column("submission_id", ForeignKey("submissions.id", ondelete="CASCADE"), primary_key=True),
    Column("class_id", ForeignKey("classes.id", ondelete="CASCADE"), primary_key=True),
    Column("question", Text, primary_key=True),
    Column("marker_id", ForeignKey("learners.id", ondelete="CASCADE"), nullable=False),
    Column("expires_at", Instant, nullable=False),
    Index(None, "marker_id"),
)

second_looks = Table(
    "second_looks",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("class_id", ForeignKey("classes.id", ondelete="CASCADE"), nullable=False),
    learner_id(),
    Column("exercise", Text, nullable=False),
    Column("question", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("asked_at", Instant, nullable=False),
    # These three are null until a marker replies.
    Column("reply", Text),
    Column("replied_by", Text),
    Column("replied_at", Instant),
    Index(None, "class_id"),
    Index(None, "learner_id"),
    sqlite_autoincrement=True,
)
