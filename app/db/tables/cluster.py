"""The state that servers and workers share when they use one database."""

from sqlalchemy import Column, Integer, Table, Text

from app.db.columns import Instant
from app.db.tables.base import metadata

# One row: the digest of the exercises on the server that started or reloaded last.
served_course = Table(
    "served_course",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("digest", Text, nullable=False),
)

workers = Table(
    "workers",
    metadata,
    Column("name", Text, primary_key=True),
    Column("digest", Text, nullable=False),
    Column("seen_at", Instant, nullable=False),
)
