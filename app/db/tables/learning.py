"""The tables. A change here needs a migration; a test holds the two in agreement.

Rows refer to the course by stable keys: `lesson` is like "ml/3", `exercise` is a slug, and
`page` is either. Keep to these names: a rename in the course rewrites every such column.
"""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Float,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    false,
    text,
    true,
)

from app.db.columns import Instant, Source

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)


def learner_id(*, primary_key: bool = False) -> Column[int]:
    owner = ForeignKey("learners.id", ondelete="CASCADE")
    return Column("learner_id", Integer, owner, nullable=False, primary_key=primary_key)


installation = Table(
    "installation",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("secret", LargeBinary, nullable=False),
    Column("sign_up", Text, nullable=False, server_default="open"),
    Column("guests", Boolean, nullable=False, server_default=true()),
)

learners = Table(
    "learners",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("created_at", Instant, nullable=False),
    # Hidden seeds derive from the id, so a deleted learner's must not be given out again.
    sqlite_autoincrement=True,
)

tokens = Table(
    "tokens",
    metadata,
    Column("id", Integer, primary_key=True),
    learner_id(),
    Column("digest", Text, nullable=False, unique=True),
    Column("kind", Text, nullable=False),
    Column("created_at", Instant, nullable=False),
    Column("label", Text, nullable=False, server_default=""),
    Column("used_at", Instant),
    Index(None, "learner_id"),
)

# A submission never changes. What became of it is in its gradings.
submissions = Table(
    "submissions",
    metadata,
    Column("id", Integer, primary_key=True),
    learner_id(),
    Column("exercise", Text, nullable=False),
    Column("seed", BigInteger, nullable=False),
    Column("received_at", Instant, nullable=False),
    Column("idempotency_key", Text),
    Column("code", Source, nullable=False),
    # Sent before its learner had signed in, so it counts for progress but earns no marks.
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
    # The one grading of a submission that counts.
    Column("current", Boolean, nullable=False),
    Column("status", Text, nullable=False),
    # Lower goes first.
    Column("priority", Integer, nullable=False),
    # It has outlasted the express worker's patience.
    Column("slow", Boolean, nullable=False),
    # How often it has been claimed. Only the latest claim holds the lease.
    Column("tries", Integer, nullable=False),
    Column("lease_until", Instant),
    Column("queued_at", Instant, nullable=False),
    Column("finished_at", Instant),
    # The digest of the exercise as it stood when this was claimed.
    Column("digest", Text),
    Column("verdict", Text),
    Column("score", Float),
    Column("report", JSON(none_as_null=True)),
    Index(None, "submission_id"),
    Index(None, "status", "priority", "id", "slow"),
    Index(
        "uq_gradings_current",
        "submission_id",
        unique=True,
        sqlite_where=text('"current"'),
        postgresql_where=text('"current"'),
    ),
    sqlite_autoincrement=True,
)

picks = Table(
    "picks",
    metadata,
    learner_id(primary_key=True),
    Column("lesson", Text, primary_key=True),
    Column("topic", Text, primary_key=True),
    Column("exercise", Text, nullable=False),
    Index(None, "exercise", "lesson"),
)

# A pick is drawn again if its exercise leaves the course. The mark that it earned must stay.
replaced_picks = Table(
    "replaced_picks",
    metadata,
    Column("id", Integer, primary_key=True),
    learner_id(),
    Column("lesson", Text, nullable=False),
    Column("topic", Text, nullable=False),
    Column("exercise", Text, nullable=False),
)

ticks = Table(
    "ticks",
    metadata,
    learner_id(primary_key=True),
    Column("lesson", Text, primary_key=True),
    Column("skill", Text, primary_key=True),
)

hints = Table(
    "hints",
    metadata,
    learner_id(primary_key=True),
    Column("exercise", Text, primary_key=True),
    Column("opened", Integer, nullable=False),
)

drafts = Table(
    "drafts",
    metadata,
    learner_id(primary_key=True),
    Column("page", Text, primary_key=True),
    # Empty for an exercise, which has one editor.
    Column("cell", Text, primary_key=True),
    Column("version", Integer, nullable=False),
    Column("writer", Text),
    Column("saved_at", Instant, nullable=False),
    # Null once reset. The row stays, so that its version goes on rising.
    Column("source", Source),
)

# What a draft said before an edit that had not seen it took its place.
displaced_drafts = Table(
    "displaced_drafts",
    metadata,
    Column("id", Integer, primary_key=True),
    learner_id(),
    Column("page", Text, nullable=False),
    Column("cell", Text, nullable=False),
    Column("saved_at", Instant, nullable=False),
    Column("source", Source, nullable=False),
    Index(None, "learner_id", "page"),
    sqlite_autoincrement=True,
)

# Where each learner was last.
places = Table(
    "places",
    metadata,
    learner_id(primary_key=True),
    Column("page", Text, nullable=False),
    Column("topic", Text),
)

quiz_answers = Table(
    "quiz_answers",
    metadata,
    learner_id(primary_key=True),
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
    Column("old", Text, primary_key=True),
    Column("new", Text, primary_key=True),
    Column("repeat", Integer, primary_key=True),
    Column("applied_at", Instant, nullable=False),
)
