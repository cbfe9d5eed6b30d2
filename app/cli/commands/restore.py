"""`etude restore`: replaces the database with a backup."""

from pathlib import Path

import click

from app.cli.common import load_settings, report_server_errors
from app.cli.options import data_option
from app.db.backups import restore


@click.command("restore")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@data_option
@click.option("--replace", is_flag=True, help="Replace a database that has users or classes.")
def command(file: Path, data: Path | None, replace: bool) -> None:
    """Restore the database from the backup FILE. Stop the server first."""
    with report_server_errors():
        old_copy = restore(file, load_settings({"data": data}), replace)
    click.echo(
        f"Restored {file}." + (f" The previous database is saved in {old_copy}" if old_copy else "")
    )
