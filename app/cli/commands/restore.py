"""`etude restore`"""

from pathlib import Path

import click

from app.cli.common import load_settings, report_server_errors
from app.cli.options import data_option
from app.db.backups import restore


@click.command("restore")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@data_option
@click.option("--replace", is_flag=True, help="Replace a database that holds learners or classes.")
def command(file: Path, data: Path | None, replace: bool) -> None:
    """Make the database what it was when FILE was backed up. Stop the server first."""
    with report_server_errors():
        kept = restore(file, load_settings({"data": data}), replace)
    click.echo(f"Restored {file}." + (f" What it replaced is in {kept}" if kept else ""))
