"""Storage: the tables, the connections to them, and their migration."""

from app.db import account_tables, cluster_tables, class_tables
from app.db.database import Database
from app.db.opening import DatabaseError, open_database

__all__ = [
    "Database",
    "DatabaseError",
    "account_tables",
    "cluster_tables",
    "class_tables",
    "open_database",
]
