"""Feedback that needs no author: repairs, who asked for hints, and notes on shared mistakes."""

from sqlalchemy import JSON, Column, ForeignKey, Integer, Table, Text

from app.db.columns import Instant
from app.db.tables.base import metadata

# The result of the latest search for a repair. It holds repaired code, which is for staff only.
repairs = Table(
    "repairs",
    metadata,
    Column("submission_id", ForeignKey("submissions.id", ondelete="CASCADE"), primary_key=True),
    # The digest of the exercise at the time of the search.
    Column("digest", Text, nullable=False),
    Column("searched_at", Instant, nullable=False),
    Column("repair", JSON, nullable=False),
)

# Level 1 is the lines to look at, and level 2 is the kind of change.
hint_requests = Table(
    "hint_requests",
    metadata,
    Column("submission_id", ForeignKey("submissions.id", ondelete="CASCADE"), primary_key=True),
    Column("level", Integer, primary_key=True),
    Column("asked_at", Instant, nullable=False),
)

# A note to everyone in a class whose submission has this `gradings.behaviour`.
mistake_notes = Table(
    "mistake_notes",
    metadata,
    Column("class_id", ForeignKey("classes.id", ondelete="CASCADE"), primary_key=True),
    Column("exercise", Text, primary_key=True),
    Column("behaviour", Text, primary_key=True),
    Column("text", Text, nullable=False),
    Column("author", Text, nullable=False),
)
