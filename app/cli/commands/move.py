"""`etude move`: copies the SQLite database into PostgreSQL."""

from pathlib import Path

import click

from app.cli.common import load_settings, report_server_errors
from app.cli.options import data_option
from app.db.backups import move


@click.command("move")
@data_option
def command(data: Path | None) -> None:
    """Move from SQLite to the PostgreSQL database in ETUDE_DATABASE_URL. Stop the server first."""
    settings = load_settings({"data": data})
    if not settings.database_url:
        raise click.UsageError("Set ETUDE_DATABASE_URL to the PostgreSQL database to move to.")
    with report_server_errors():
        move(settings)
    click.echo("Moved. Keep ETUDE_DATABASE_URL set from now on; the SQLite file is unchanged.")
