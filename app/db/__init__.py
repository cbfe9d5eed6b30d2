"""Storage: the tables, the connections to them, and their migration."""

from app.db import account_tables, class_tables, cluster_tables, mark_tables, regrade_tables
from app.db.database import Database
from app.db.opening import DatabaseError, open_database

__all__ = [
    "Database",
    "DatabaseError",
    "account_tables",
    "class_tables",
    "cluster_tables",
    "mark_tables",
    "open_database",
    "regrade_tables",
]
