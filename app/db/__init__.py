"""Storage: the tables, the connections to them, and their migration."""

from app.db.database import Database
from app.db.opening import DatabaseError, open_database

__all__ = ["Database", "DatabaseError", "open_database"]
