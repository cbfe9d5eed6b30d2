"""Finds or makes the database, and brings it up to this version of Etude."""

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, exc

from app.bundled import bundled
from app.db.database import Database
from app.settings import Settings


class DatabaseError(Exception):
    """The database cannot be used. The message says why, and what to do."""


def open_database(settings: Settings) -> Database:
    file = settings.data.resolve() / "etude.sqlite3"
    db = Database(URL.create("sqlite", database=str(file)))
    try:
        settings.data.mkdir(mode=0o700, parents=True, exist_ok=True)
        file.touch(mode=0o600)
        migrate(db)
    except (OSError, exc.DBAPIError) as error:
        cause = error.orig if isinstance(error, exc.DBAPIError) else error.strerror
        raise DatabaseError(
            f"{file}: cannot open the database ({cause}). Name another folder with --data."
        ) from error
    return db


def migrate(db: Database) -> None:
    config = Config()
    config.set_main_option("script_location", str(bundled("migrations")).replace("%", "%%"))
    scripts = ScriptDirectory.from_config(config)
    with db.read() as connection:
        revision = MigrationContext.configure(connection).get_current_revision()
    if revision == scripts.get_current_head():
        return
    if revision and revision not in {script.revision for script in scripts.walk_revisions()}:
        raise DatabaseError(
            f"{db.url.database}: a newer Etude wrote this database, so it has been left as it is. "
            "Upgrade Etude."
        )
    with db.write_schema() as connection:
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
