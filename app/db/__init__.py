"""The database: its tables, connections, migrations and backups."""

from app.db.database import Database
from app.db.opening import DatabaseError, open_database

__all__ = ["Database", "DatabaseError", "open_database"]
