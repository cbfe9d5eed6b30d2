"""Accounts, and the one-time links that lead to them."""

from sqlalchemy import Column, ForeignKey, Index, Integer, Table, Text

from app.db.columns import Instant
from app.db.tables.learning import learner_id, metadata

# A learner with no row here is a guest.
accounts = Table(
    "accounts",
    metadata,
    learner_id(primary_key=True),
    Column("login", Text, nullable=False, unique=True),
    Column("name", Text, nullable=False),
    Column("role", Text, nullable=False),
    Column("password_hash", Text, nullable=False),
    Column("created_at", Instant, nullable=False),
)

links = Table(
    "links",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("digest", Text, nullable=False, unique=True),
    Column("kind", Text, nullable=False),
    Column("expires_at", Instant, nullable=False),
    # What an invitation gives: a role, and perhaps a row of a roster.
    Column("role", Text, nullable=False),
    Column("enrolment_id", Integer),
    # Whom an invitation is meant for.
    Column("name", Text, nullable=False),
    # Whose password a reset sets.
    Column("account_id", ForeignKey("accounts.learner_id", ondelete="CASCADE")),
    # The link lapses when they stop being an instructor, or their password changes.
    Column("issuer_id", ForeignKey("accounts.learner_id", ondelete="CASCADE")),
    Index(None, "enrolment_id"),
    sqlite_autoincrement=True,
)
