"""`etude backup`: copies the database into one SQLite file."""

from pathlib import Path

import click

from app.cli.common import load_settings, report_server_errors
from app.cli.options import data_option
from app.db.backups import back_up


@click.command("backup")
@click.argument("file", required=False, type=click.Path(dir_okay=False, path_type=Path))
@data_option
def command(file: Path | None, data: Path | None) -> None:
    """Copy the database into FILE. This is safe while the server is running.

    With no FILE, the copy goes into backups/ in the data folder.
    """
    settings = load_settings({"data": data})
    if file and not file.parent.is_dir():
        raise click.UsageError(f"There is no folder {file.parent}.")
    with report_server_errors():
        file = back_up(settings, file)
    click.echo(f"Backed up to {file}")
