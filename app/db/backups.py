"""Backs up, restores and moves a database. A backup is a SQLite file, even for PostgreSQL."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import exc, select

from app.db.copying import copy_rows
from app.db.database import Database
from app.db.opening import (
    DatabaseError,
    backup_path,
    connect,
    connect_sqlite,
    database_file,
    database_name,
    explain_errors,
    get_revision,
    list_revisions,
    migrate,
    open_database,
    snapshot,
)
from app.db.tables import classes, learners
from app.settings import Settings

COUNT_OTHER_CONNECTIONS = """
    SELECT count(*) FROM pg_stat_activity
    WHERE datname = current_database() AND pid <> pg_backend_pid()
    AND backend_type = 'client backend'
"""


def back_up(settings: Settings, target: Path | None = None) -> Path:
    """Writes a backup to `target`, or into the data folder, and returns its path.

    This is safe while the server is running.
    """
    if target and target.exists():
        raise DatabaseError(f"{target} already exists. Choose a new file name.")
    with _open_existing(settings) as db:
        # Only now, so that a mistyped data folder is not created.
        target = target or backup_path(settings.data / "backups", "backup")
        _copy_atomically(db, target)
    return target


def _copy_atomically(db: Database, target: Path) -> None:
    with tempfile.TemporaryDirectory(dir=target.parent) as folder:
        temporary, source = Path(folder, "backup"), database_file(db)
        if not db.is_sqlite:
            if get_revision(db) != list_revisions()[0]:
                raise DatabaseError(
                    "An older Etude wrote this database. Use that version to back it up."
                )
            with closing(connect_sqlite(source := Path(folder, "rows"))) as rows:
                migrate(rows)
                copy_rows(db, rows)
        snapshot(source, temporary)
        temporary.replace(target)


def restore(backup: Path, settings: Settings, replace: bool) -> Path | None:
    """Restores a backup. Returns the path of a copy of the replaced database, if it had data."""
    with _migrated_copy(backup) as copy, closing(connect(settings)) as db:
        _refuse_if_in_use(db)
        old_copy = None
        if _has_data(db):
            if not replace:
                raise DatabaseError(
                    f"{database_name(db)} already holds users or classes. "
                    "To replace it, use `etude restore --replace`, which keeps a copy."
                )
            old_copy = backup_path(settings.data / "backups", "before-restore")
        db.close()
        if db.is_sqlite:
            _replace_file(copy, database_file(db), old_copy)
        else:
            if old_copy:
                back_up(settings, old_copy)
            with closing(open_database(settings)) as target, explain_errors(target):
                copy_rows(copy, target)
        return old_copy


def move(settings: Settings) -> None:
    """Copies the data folder's SQLite database into PostgreSQL. The SQLite file is unchanged."""
    with _open_existing(settings.model_copy(update={"database_url": None})) as source:
        _refuse_if_in_use(source)
        restore(database_file(source), settings, replace=False)


@contextmanager
def _open_existing(settings: Settings) -> Iterator[Database]:
    with closing(connect(settings)) as db:
        if db.is_sqlite and not database_file(db).is_file():
            raise DatabaseError(
                f"There is no database in {settings.data}. Give the data folder with --data."
            )
        with explain_errors(db):
            if not get_revision(db):
                raise DatabaseError(f"{database_name(db)} is empty.")
        yield db


@contextmanager
def _migrated_copy(backup: Path) -> Iterator[Database]:
    """Yields a temporary copy of the backup, checked for damage and migrated."""
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(connect_sqlite(Path(folder, backup.name))) as copy,
    ):
        try:
            snapshot(backup, database_file(copy))
            with copy.read() as connection:
                intact = connection.exec_driver_sql("PRAGMA integrity_check").scalar() == "ok"
            intact = intact and get_revision(copy) is not None
        except (sqlite3.Error, exc.DBAPIError):
            intact = False
        if not intact:
            raise DatabaseError(f"{backup} is damaged, or is not a backup of Etude.")
        migrate(copy)
        yield copy


def _refuse_if_in_use(db: Database) -> None:
    db.close()
    if db.is_sqlite:
        in_use = database_file(db).exists() and _is_open_elsewhere(database_file(db))
    else:
        with explain_errors(db), db.read() as connection:
            in_use = bool(connection.exec_driver_sql(COUNT_OTHER_CONNECTIONS).scalar())
    if in_use:
        raise DatabaseError(f"{database_name(db)} is in use. Stop every server and worker first.")


def _is_open_elsewhere(file: Path) -> bool:
    with closing(sqlite3.connect(file, timeout=0.5)) as connection:
        try:
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")
            connection.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


def _has_data(db: Database) -> bool:
    if db.is_sqlite and not database_file(db).exists():
        return False
    try:
        if not get_revision(db):
            return False
        with db.read() as connection:
            # A class can have a roster and invitations before any user exists.
            return any(connection.scalar(select(x.select().exists())) for x in (learners, classes))
    except (DatabaseError, exc.DBAPIError):
        return True  # A damaged or newer database may still contain data.


def _replace_file(copy: Database, file: Path, old_copy: Path | None) -> None:
    """Replaces a SQLite file without opening it, because it may be too damaged to open."""
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=file.parent) as folder:
        snapshot(database_file(copy), temporary := Path(folder, "restored"))
        for suffix in ("", "-wal", "-shm"):
            if (old := Path(f"{file}{suffix}")).exists():
                shutil.move(old, f"{old_copy or Path(folder, 'unused')}{suffix}")
        temporary.replace(file)
