"""For commands that work on a server's database."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import click

from app.accounts import AccountError
from app.cli.configuring import settings_from
from app.db import Database, DatabaseError, open_database
from app.db.database import UNAVAILABLE


@contextmanager
def database_in(data: Path | None, create: bool = False) -> Iterator[Database]:
    settings = settings_from({"data": data})
    # A link made in a new, empty database would lead nowhere.
    if not (create or settings.database_url or settings.data.is_dir()):
        raise click.ClickException(
            f"{settings.data}: there is no such folder. Name the server's with --data."
        )
    try:
        with closing(open_database(settings)) as db:
            yield db
    except (AccountError, DatabaseError) as error:
        raise click.ClickException(str(error)) from None
    except UNAVAILABLE:
        raise click.ClickException("The database is busy or full. Nothing was changed.") from None
