"""What servers and workers that share a database know of each other."""

from sqlalchemy import Column, Integer, Table, Text

from app.db.columns import Instant
from app.db.tables.learning import metadata

# One row: the exercises of the server that started, or reloaded, last.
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
