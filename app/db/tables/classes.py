"""Classes, who is in them, and the record of what staff have done."""

from sqlalchemy import Boolean, Column, ForeignKey, Index, Integer, Table, Text, UniqueConstraint

from app.db.columns import Instant
from app.db.tables.learning import learner_id, metadata

classes = Table(
    "classes",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False, unique=True),
    Column("time_zone", Text, nullable=False),
    Column("code", Text, nullable=False, unique=True),
    sqlite_autoincrement=True,
)

# The rows of a roster. What the roster does not say is "".
enrolments = Table(
    "enrolments",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("class_id", ForeignKey("classes.id", ondelete="CASCADE"), nullable=False),
    Column("name", Text, nullable=False),
    Column("email", Text, nullable=False),
    Column("login", Text, nullable=False),
    Column("student_id", Text, nullable=False),
    # Null until the row is claimed.
    Column("learner_id", ForeignKey("learners.id", ondelete="SET NULL")),
    Column("withdrawn", Boolean, nullable=False),
    UniqueConstraint("class_id", "learner_id"),
    Index(None, "learner_id"),
    # A link to a row that has gone must never lead to a new one.
    sqlite_autoincrement=True,
)

join_requests = Table(
    "join_requests",
    metadata,
    Column("class_id", ForeignKey("classes.id", ondelete="CASCADE"), primary_key=True),
    learner_id(primary_key=True),
    Column("asked_at", Instant, nullable=False),
)

# An entry outlives all that it speaks of, so it names people in words.
audit_log = Table(
    "audit_log",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("class_id", ForeignKey("classes.id", ondelete="SET NULL")),
    Column("recorded_at", Instant, nullable=False),
    Column("actor", Text, nullable=False),
    Column("action", Text, nullable=False),
    Column("reason", Text, nullable=False),
    Index(None, "class_id"),
)
