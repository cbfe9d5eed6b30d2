"""`etude packages`: adds, lists and removes packages for the browser."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click
from rich.console import Console
from rich.filesize import decimal
from rich.progress import BarColumn, DownloadColumn, Progress, TaskID, TextColumn

from app.cli.common import load_settings, report_errors
from app.cli.options import data_option
from app.packages import installing
from app.packages.mirror import open_mirror
from app.packages.model import Package, PackageError
from app.packages.store import Store


@click.group("packages")
def command() -> None:
    """Install packages for the browser, so that cells which import them run there."""


@command.command()
@click.argument("wanted", nargs=-1, required=True, metavar="NAME_OR_WHEEL...")
@click.option(
    "--mirror",
    envvar="ETUDE_MIRROR",
    metavar="FOLDER_OR_URL",
    help="Fetch from this copy of Pyodide's distribution. "
    "Can be set with ETUDE_MIRROR, which only this command reads.",
)
@data_option
def add(wanted: tuple[str, ...], mirror: str | None, data: Path | None) -> None:
    """Add packages, by name or as wheel files, with their dependencies."""
    with open_store(data) as store, progress_bars() as on_progress:
        added = installing.add(wanted, store, open_mirror(mirror), on_progress)
    for package in added.packages:
        click.echo(f"Added {package.name} {package.version}")
    for reason, names in added.not_compiled.items():
        click.echo(f"Not precompiled, so slower to import: {', '.join(sorted(names))}; {reason}.")


@command.command("list")
@data_option
def list_(data: Path | None) -> None:
    """List the packages that the browser has."""
    with open_store(data) as store:
        packages = store.lock().packages.values()
        for package in packages:
            size = decimal(store.file_of(package).stat().st_size)
            notes = ["precompiled"] * package.precompiled + ["dependency"] * (not package.requested)
            click.echo(f"{package.name} {package.version} ({', '.join([size, *notes])})")
    if not packages:
        click.echo("The browser has no packages. Add one with: etude packages add numpy", err=True)


@command.command()
@click.argument("names", nargs=-1, required=True, metavar="NAME...")
@data_option
def remove(names: tuple[str, ...], data: Path | None) -> None:
    """Remove packages, and the dependencies that nothing else needs."""
    with open_store(data) as store:
        for package in store.remove(names):
            click.echo(f"Removed {package.name} {package.version}")


@contextmanager
def open_store(data: Path | None) -> Iterator[Store]:
    """Opens the package store, and turns package and file errors into messages for the user."""
    try:
        with report_errors():
            yield Store(load_settings({"data": data}).data)
    except PackageError as error:
        raise click.ClickException(f"{error} Nothing was changed.") from None


@contextmanager
def progress_bars() -> Iterator[installing.OnProgress]:
    console, bars = Console(stderr=True), dict[str, TaskID]()
    columns = TextColumn("{task.description}", markup=False), BarColumn(), DownloadColumn()
    with Progress(*columns, console=console, disable=not console.is_terminal) as progress:

        def show(package: Package, stage: str, done: int, size: int | None) -> None:
            if package.name not in bars:
                bars[package.name] = progress.add_task("", total=None)
            text = f"{stage} {package.name}"
            progress.update(bars[package.name], description=text, completed=done, total=size)

        yield show
