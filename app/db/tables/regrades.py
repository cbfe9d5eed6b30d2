"""Regrades. Their verdicts are gradings like any other, which count only once applied."""

from sqlalchemy import Boolean, Column, ForeignKey, Index, Integer, Table, Text, text

from app.db.columns import Instant
from app.db.tables.learning import gradings, metadata

regrades = Table(
    "regrades",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("exercise", Text, nullable=False),
    # The name that its class had at the time, or null for everyone on the site.
    Column("class_name", Text),
    Column("class_id", ForeignKey("classes.id", ondelete="SET NULL")),
    Column("author", Text, nullable=False),
    Column("started_at", Instant, nullable=False),
    Column("applied_at", Instant),
    Column("never_lower", Boolean, nullable=False),
    sqlite_autoincrement=True,
)

reruns = Table(
    "reruns",
    metadata,
    Column("grading_id", ForeignKey("gradings.id", ondelete="CASCADE"), primary_key=True),
    Column("regrade_id", ForeignKey("regrades.id", ondelete="CASCADE"), nullable=False),
    # Once applied: the grading that counted until then, and whether this one took its place.
    Column("before_id", ForeignKey("gradings.id", ondelete="CASCADE")),
    Column("adopted", Boolean, nullable=False),
    Index(None, "regrade_id"),
    Index(None, "before_id"),
)

# Every page under /teach asks whether there are any.
ENDED_IN_GRADER_ERROR = text("verdict = 'grader_error'")
Index(
    "ix_gradings_faulty",
    gradings.c.verdict,
    sqlite_where=ENDED_IN_GRADER_ERROR,
    postgresql_where=ENDED_IN_GRADER_ERROR,
)
