"""Copies of a migrated database, which are much quicker to make than a new one is to migrate."""

import secrets
import shutil
from contextlib import closing

from app.db import open_database
from app.db.opening import connect
from app.db.tables import installation
from app.settings import Settings

SQLITE_FILE = "etude.sqlite3"


def create_template(data, url=None):
    """Migrates an empty database: the PostgreSQL one at `url`, or else a SQLite file in `data`."""
    open_database(Settings(data=data, database_url=url)).close()


def copy_sqlite_template(template, data):
    """Gives the folder `data` a migrated database, unless it has one or PostgreSQL is in use."""
    if Settings(data=data).database_url is None and not (data / SQLITE_FILE).exists():
        data.mkdir(mode=0o700, parents=True, exist_ok=True)
        shutil.copy(template / SQLITE_FILE, data)
        replace_secret(Settings(data=data))


def replace_secret(settings):
    """Gives a copy its own secret, and so its own hidden seeds, as a new installation has."""
    with closing(connect(settings)) as db, db.write() as connection:
        connection.execute(installation.update().values(secret=secrets.token_bytes(32)))
