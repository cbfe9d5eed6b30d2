"""Backs up, restores and moves an installation. A backup of either kind of database is SQLite."""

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

OTHER_CONNECTIONS = """
    SELECT count(*) FROM pg_stat_activity
    WHERE datname = current_database() AND pid <> pg_backend_pid()
    AND backend_type = 'client backend'
"""


def back_up(settings: Settings, target: Path) -> None:
    """Safe while serving. The file appears whole, or not at all."""
    if target.exists():
        raise DatabaseError(f"{target} already exists. Name a new file.")
    with _existing(settings) as db, tempfile.TemporaryDirectory(dir=target.parent) as folder:
        draft, source = Path(folder, "backup"), database_file(db)
        if not db.is_sqlite:
            if get_revision(db) != list_revisions()[0]:
                raise DatabaseError("An older Etude wrote this database. Back up with that one.")
            with closing(connect_sqlite(source := Path(folder, "rows"))) as rows:
                migrate(rows)
                copy_rows(db, rows)
        snapshot(source, draft)
        draft.replace(target)


def restore(backup: Path, settings: Settings, replace: bool) -> Path | None:
    """Returns where what it replaced has been kept."""
    with _current_copy(backup) as copy, closing(connect(settings)) as db:
        _refuse_if_in_use(db)
        kept = None
        if _holds_work(db):
            if not replace:
                raise DatabaseError(
                    f"{database_name(db)} already holds learners or classes. "
                    "To replace it, use `etude restore --replace`, which keeps a copy."
                )
            kept = backup_path(settings.data / "backups", "before-restore")
        db.close()
        if db.is_sqlite:
            _swap_file(copy, database_file(db), kept)
        else:
            if kept:
                back_up(settings, kept)
            with closing(open_database(settings)) as target, explain_errors(target):
                copy_rows(copy, target)
        return kept


def move(settings: Settings) -> None:
    """Copies the data folder's SQLite database into PostgreSQL, and leaves it as it was."""
    with _existing(settings.model_copy(update={"database_url": None})) as source:
        _refuse_if_in_use(source)
        restore(database_file(source), settings, replace=False)


@contextmanager
def _existing(settings: Settings) -> Iterator[Database]:
    with closing(connect(settings)) as db:
        if db.is_sqlite and not database_file(db).is_file():
            raise DatabaseError(f"There is no database in {settings.data}. Name it with --data.")
        with explain_errors(db):
            if not get_revision(db):
                raise DatabaseError(f"{database_name(db)} is empty.")
        yield db


@contextmanager
def _current_copy(backup: Path) -> Iterator[Database]:
    """The backup, proved sound and migrated, with the file itself untouched."""
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(connect_sqlite(Path(folder, backup.name))) as copy,
    ):
        try:
            snapshot(backup, database_file(copy))
            with copy.read() as connection:
                sound = connection.exec_driver_sql("PRAGMA integrity_check").scalar() == "ok"
            sound = sound and get_revision(copy) is not None
        except (sqlite3.Error, exc.DBAPIError):
            sound = False
        if not sound:
            raise DatabaseError(f"{backup} is damaged, or is not a backup of Etude.")
        migrate(copy)
        yield copy


def _refuse_if_in_use(db: Database) -> None:
    db.close()
    if db.is_sqlite:
        in_use = database_file(db).exists() and _is_open_elsewhere(database_file(db))
    else:
        with explain_errors(db), db.read() as connection:
            in_use = bool(connection.exec_driver_sql(OTHER_CONNECTIONS).scalar())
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


def _holds_work(db: Database) -> bool:
    if db.is_sqlite and not database_file(db).exists():
        return False
    try:
        if not get_revision(db):
            return False
        with db.read() as connection:
            # A roster, and the invitations sent out for it, come before any learner does.
            return any(connection.scalar(select(x.select().exists())) for x in (learners, classes))
    except (DatabaseError, exc.DBAPIError):
        return True  # Damaged, or newer: not ours to throw away.


def _swap_file(copy: Database, file: Path, kept: Path | None) -> None:
    """By whole files, since the one being replaced may be too damaged to open."""
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=file.parent) as folder:
        snapshot(database_file(copy), draft := Path(folder, "restored"))
        for suffix in ("", "-wal", "-shm"):
            if (old := Path(f"{file}{suffix}")).exists():
                shutil.move(old, f"{kept or Path(folder, 'unused')}{suffix}")
        draft.replace(file)
