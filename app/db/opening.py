"""Finds or makes the database, and brings it up to this version of Etude."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, exc, make_url

from app.bundled import bundled
from app.db.columns import now
from app.db.database import Database
from app.settings import Settings


class DatabaseError(Exception):
    """The database cannot be used. The message says why, and what to do."""


def open_database(settings: Settings) -> Database:
    db = database_of(settings)
    try:
        with explained(db):
            if db.is_sqlite:
                settings.data.mkdir(mode=0o700, parents=True, exist_ok=True)
                file_of(db).touch(mode=0o600)
            migrate(db, backups=settings.data / "backups")
    except DatabaseError:
        db.close()
        raise
    return db


def database_of(settings: Settings) -> Database:
    """Neither made nor migrated."""
    if settings.database_url is None:
        return sqlite_at(settings.data / "etude.sqlite3")
    url = make_url(settings.database_url.get_secret_value())
    try:
        return Database(url.set(drivername="postgresql+psycopg"))
    except ImportError:
        raise DatabaseError("PostgreSQL needs Etude's extra `postgres`. Install it.") from None


def sqlite_at(file: Path) -> Database:
    return Database(URL.create("sqlite", database=str(file.resolve())))


def file_of(db: Database) -> Path:
    return Path(db.url.database or "")


def name_of(db: Database) -> str:
    """With no password, which may also stand among a URL's options."""
    return str(file_of(db)) if db.is_sqlite else str(db.url.set(drivername="postgresql", query={}))


@contextmanager
def explained(db: Database) -> Iterator[None]:
    cure = "Name another folder with --data." if db.is_sqlite else "Check ETUDE_DATABASE_URL."
    try:
        yield
    except (OSError, sqlite3.Error, exc.DBAPIError) as error:
        cause = getattr(error, "orig", None) or getattr(error, "strerror", None) or error
        first_line = str(cause).partition("\n")[0]
        message = f"{name_of(db)}: cannot open the database ({first_line}). {cure}"
        raise DatabaseError(message) from error


def revision_of(db: Database) -> str | None:
    """None if it is empty. Raises DatabaseError if a newer Etude wrote it."""
    with db.read() as connection:
        revision = MigrationContext.configure(connection).get_current_revision()
    if revision and revision not in revisions():
        raise DatabaseError(
            f"{name_of(db)}: a newer Etude wrote this database, so it has been left as it is. "
            "Upgrade Etude."
        )
    return revision


@cache
def revisions() -> list[str]:
    """Newest first."""
    return [script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions()]


def migrate(db: Database, backups: Path | None = None, to: str = "head") -> None:
    """A SQLite file is first copied into the folder `backups`."""
    revision = revision_of(db)
    if revision == revisions()[0]:
        return
    if revision and backups and db.is_sqlite:
        snapshot(file_of(db), dated(backups, "before-upgrade"))
    config = _config()
    with db.write_schema() as connection:
        config.attributes["connection"] = connection
        command.upgrade(config, to)


def dated(folder: Path, occasion: str) -> Path:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder / f"{occasion}-{now():%Y%m%dT%H%M%S.%f}.sqlite3"


def snapshot(source: Path, target: Path) -> None:
    """Copies a SQLite database as it stands at one moment, without holding up its writer."""
    target.touch(mode=0o600)
    with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(target)) as copy:
        live.backup(copy)
        # So that the copy is one file, whoever opens it.
        copy.execute("PRAGMA journal_mode = DELETE")


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(bundled("migrations")).replace("%", "%%"))
    return config
