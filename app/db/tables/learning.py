"""Learners' work: submissions and their gradings, picks and other progress."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Float,
    ForeignKey,
    Index,
    Integer,
    Table,
    Text,
    UniqueConstraint,
    false,
    text,
)

from app.db.columns import Instant, Source
from app.db.tables.base import course_key, learner_id, metadata

# A submission never changes. Its results are in `gradings`.
submissions = Table(
    "submissions",
    metadata,
    Column("id", Integer, primary_key=True),
    learner_id(),
    course_key(),
    Column("exercise", Text, nullable=False),
    Column("seed", BigInteger, nullable=False),
    Column("received_at", Instant, nullable=False),
    Column("idempotency_key", Text),
    Column("code", Source, nullable=False),
    # If the exercise has several files: all the learner's, by path. `code` is then the main one.
    Column("files", JSON(none_as_null=True)),
    # Work submitted as a guest counts for progress, but earns no marks.
    Column("as_guest", Boolean, nullable=False, server_default=false()),
    UniqueConstraint("learner_id", "idempotency_key"),
    Index(None, "learner_id", "received_at"),
    Index(None, "exercise"),
    sqlite_autoincrement=True,
)

gradings = Table(
    "gradings",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("submission_id", ForeignKey("submissions.id", ondelete="CASCADE"), nullable=False),
    # True for the one grading of a submission that counts.
    Column("current", Boolean, nullable=False),
    Column("status", Text, nullable=False),
    # Lower numbers are graded first.
    Column("priority", Integer, nullable=False),
    # The tier in which the job starts: above 0 if it ran long and gave way.
    Column("tier", Integer, nullable=False, server_default="0"),
    # How many times the job has been claimed. Only the latest claim holds the lease.
    Column("tries", Integer, nullable=False),
    Column("lease_until", Instant),
    Column("queued_at", Instant, nullable=False),
    Column("finished_at", Instant),
    # The digest of the exercise at the time that the job was claimed.
    Column("digest", Text),
    Column("verdict", Text),
    Column("score", Float),
    Column("report", JSON(none_as_null=True)),
    # Copied from the report, like the verdict and score. Equal for equal mistakes.
    Column("behaviour", Text),
    Index(None, "submission_id"),
    Index(None, "status", "tier", "priority", "id"),
    Index(
        "uq_gradings_current",
        "submission_id",
        unique=True,
        sqlite_where=text('"current"'),
        postgresql_where=text('"current"'),
    ),
    sqlite_autoincrement=True,
)

# A row with an empty topic and exercise records that the level had nothing to pick.
picks = Table(
    "picks",
    metadata,
    learner_id(primary_key=True),
    course_key(primary_key=True),
    Column("lesson", Text, primary_key=True),
    Column("topic", Text, primary_key=True),
    Column("exercise", Text, nullable=False),
    # Null if it was drawn under release 0.1.0.
    Column("drawn_at", Instant),
    Index(None, "exercise", "lesson"),
)

# Picks that were drawn again because their exercise left the course. Their marks still count.
replaced_picks = Table(
    "replaced_picks",
    metadata,
    Column("id", Integer, primary_key=True),
    learner_id(),
    course_key(),
    Column("lesson", Text, nullable=False),
    Column("topic", Text, nullable=False),
    Column("exercise", Text, nullable=False),
    Column("drawn_at", Instant),
    Index(None, "learner_id"),
)

ticks = Table(
    "ticks",
    metadata,
    learner_id(primary_key=True),
    course_key(primary_key=True),
    Column("lesson", Text, primary_key=True),
    Column("skill", Text, primary_key=True),
)

hints = Table(
    "hints",
    metadata,
    learner_id(primary_key=True),
    course_key(primary_key=True),
    Column("exercise", Text, primary_key=True),
    Column("opened", Integer, nullable=False),
)

# Each learner's last position in each course.
places = Table(
    "places",
    metadata,
    learner_id(primary_key=True),
    course_key(primary_key=True),
    Column("page", Text, nullable=False),
    Column("topic", Text),
)

quiz_answers = Table(
    "quiz_answers",
    metadata,
    learner_id(primary_key=True),
    course_key(primary_key=True),
    Column("lesson", Text, primary_key=True),
    Column("quiz", Text, primary_key=True),
    Column("answer", JSON, nullable=False),
    Column("correct", Boolean, nullable=False),
    Column("answered_at", Instant, nullable=False),
)

# The renames that have been applied, so that none is applied twice.
renames = Table(
    "renames",
    metadata,
    course_key(primary_key=True),
    Column("old", Text, primary_key=True),
    Column("new", Text, primary_key=True),
    Column("repeat", Integer, primary_key=True),
    Column("applied_at", Instant, nullable=False),
)
