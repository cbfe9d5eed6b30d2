"""`etude import`: converts a Jupyter notebook to a lesson."""

import shlex
from pathlib import Path

import click

from app.authoring.notebook import import_notebook
from app.authoring.scaffolds import ScaffoldError
from app.cli.authoring_options import course_option, level_option, path_option
from app.cli.common import report_errors


@click.command("import")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@course_option
@path_option
@level_option
def command(file: Path, course: Path, path: str | None, level: int | None) -> None:
    """Turn a Jupyter notebook into a lesson, and list what could not be carried over."""
    with report_errors(ScaffoldError):
        imported = import_notebook(file, course, path, level)
    click.echo(f"Made {imported.lesson}.")
    _print_list("Put beside it:", imported.files)
    _print_list("Not carried over:", imported.skipped)
    _print_list("Install these, and add them to the packages in course.toml:", imported.packages)
    click.echo("\nThen run its cells, to record their outputs as Etude shows them:\n")
    click.echo(f"    etude check --course {shlex.quote(str(course))} --update")


def _print_list(heading: str, items: list[str]) -> None:
    if items:
        click.echo("\n  ".join([f"\n{heading}", *items]))
