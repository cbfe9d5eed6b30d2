"""`etude new`: creates a small working course, lesson or exercise for the author to edit."""

import shlex
from pathlib import Path

import click

from app.authoring.samples import EXERCISES
from app.authoring.scaffolds import ScaffoldError, new_course, new_exercise, new_lesson
from app.cli.authoring_options import course_option, lesson_option, level_option, path_option
from app.cli.common import report_errors


@click.group("new")
def command() -> None:
    """Start a course, a lesson or an exercise."""


@command.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option("--from-bundled", is_flag=True, help="Start from a copy of the bundled course.")
def course(folder: Path, from_bundled: bool) -> None:
    """Make a course with one lesson and one exercise."""
    with report_errors(ScaffoldError):
        new_course(folder, from_bundled)
    click.echo(f"Made a course in {folder}. To see it as you write:\n")
    # Suggest serving from inside the course, so that the course gets its own data folder.
    click.echo(f"    cd {shlex.quote(str(folder))}\n    etude serve --course . --reload")


@command.command()
@click.argument("title", default="New lesson")
@course_option
@path_option
@level_option
def lesson(title: str, course: Path, path: str | None, level: int | None) -> None:
    """Add a lesson."""
    with report_errors(ScaffoldError):
        click.echo(f"Made {new_lesson(course, title, path, level)}.")


@command.command()
@click.argument("title", default="New exercise")
@course_option
@lesson_option
@click.option(
    "--kind",
    type=click.Choice(list(EXERCISES)),
    default="checks",
    show_default=True,
    help="Seeded checks; pytest, unittest or doctest files; a program that reads and prints; "
    "several files; tests for the learner to write; or a notebook.",
)
def exercise(title: str, course: Path, lesson: str | None, kind: str) -> None:
    """Add an exercise, by title or slug, to a lesson's practice."""
    with report_errors(ScaffoldError):
        folder, listed_in = new_exercise(course, title, lesson, kind)
    click.echo(f"Made {folder}. It is listed in {course / listed_in.file}.")
