"""`etude grade`: grades files without a server."""

import json
import re
from pathlib import Path

import click

from app.bundled import bundled
from app.cli.options import course_option_or
from app.cli.report_text import format_report
from app.course import read_course
from app.course.errors import suggest_name
from app.grading.submitted_files import UnusableFiles, split_submission
from app.grading.uploads import files_at, read_upload
from grader import sandbox
from grader.exercise import Exercise
from grader.process.client import GradingProcess, ProcessDied
from grader.report import Report, grader_error


@click.command("grade")
@click.argument("slug")
@click.argument("files", metavar="PATH...", nargs=-1, required=True, type=click.Path(exists=True))
@course_option_or(bundled, "the bundled course")
@click.option(
    "--seed",
    envvar="ETUDE_SEED",
    default=0,
    show_default=True,
    help="Chooses the hidden cases. Can be set with ETUDE_SEED, which only this command reads.",
)
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each file.")
def command(slug: str, files: tuple[str, ...], course: Path, seed: int, as_json: bool) -> None:
    """Grade each PATH, a file, a folder or a zip, as a submission to the exercise SLUG.

    Exits with 0 if all passed, 1 if not, and 2 on a usage error.
    """
    exercise = _load_exercise(course, slug)
    if reason := sandbox.unavailable():
        click.echo(f"Warning: these files will run with no sandbox: {reason}.", err=True)
    verdicts = set()
    with GradingProcess(confined=not reason) as process:
        for file in files:
            report, name = (
                _grade_path(process, exercise, Path(file), seed),
                click.format_filename(file),
            )
            verdicts.add(report["verdict"])
            click.echo(
                json.dumps({"file": name, **report}) if as_json else format_report(name, report)
            )
    raise SystemExit(0 if verdicts == {"passed"} else 1)


def _load_exercise(course: Path, slug: str) -> Exercise:
    """Loads the exercise. Raises UsageError if it is unknown, or if a course error affects it."""
    loaded = read_course(course)
    pages = loaded.course.exercises
    # An error in a lesson or in another exercise cannot affect this exercise's grades.
    unrelated = re.compile(rf"lessons/|exercises/(?!{re.escape(slug)}/)[^/]+/")
    if errors := [str(x) for x in loaded.problems if x.is_error and not unrelated.match(x.file)]:
        raise click.UsageError("\n".join([f"The course in {course} has errors:", *errors]))
    if slug not in pages:
        hint = suggest_name(Path(slug).name, pages, "give the name of a folder in exercises/.")
        where = " in the bundled course" if course == bundled() else ""
        raise click.UsageError(f'There is no exercise "{slug}"{where}; {hint}')
    return pages[slug].exercise


def _grade_path(process: GradingProcess, exercise: Exercise, path: Path, seed: int) -> Report:
    try:
        code, files = split_submission(read_upload(files_at(path), exercise).files, exercise)
    except UnusableFiles as error:
        return Report(verdict="invalid", score=0.0, checks=[], message=str(error))
    except OSError as error:
        return Report(verdict="invalid", score=0.0, checks=[], message=f"Cannot read it: {error}.")
    try:
        return process.grade(exercise, files or code, seed)
    except ProcessDied as error:
        return grader_error(str(error))
    except sandbox.SandboxUnavailable as error:
        raise click.UsageError(f"Nothing was graded: {error}.") from None
