"""`etude check`: verifies a course, and can run in the course's CI."""

from pathlib import Path

import click
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

from app.authoring.checking import CheckOptions, Findings, check_course
from app.authoring.formulas import KatexMissing
from app.authoring.selection import UnknownName
from app.bundled import bundled
from app.cli.options import course_option_or
from app.wording import counted
from grader import sandbox

DEFAULT_SEEDS, MUTANT_SEEDS = 3, 200


@click.command("check")
@click.argument("names", metavar="[NAME]...", nargs=-1)
@course_option_or(bundled, "the bundled course")
@click.option("--update", is_flag=True, help="Rewrite the recorded outputs that are stale.")
@click.option("--mutants", is_flag=True, help="Also require the checks to catch small bugs.")
@click.option(
    "--seeds",
    type=click.IntRange(min=1),
    help="How many seeds to try. Each gives one learner's cases.  "
    f"[default: {DEFAULT_SEEDS}; {MUTANT_SEEDS} with --mutants]",
)
def command(
    names: tuple[str, ...], course: Path, update: bool, mutants: bool, seeds: int | None
) -> None:
    """Verify a course's lessons and exercises, and list every problem.

    Give NAMEs to check only part of the course. A NAME is an exercise's slug, a lesson such as
    ml/3, a path or a file. Exits with 1 if there is any error or warning.
    """
    reason = sandbox.unavailable()
    if reason:
        click.echo(f"Warning: the course's code will run with no sandbox: {reason}", err=True)
    seeds = seeds or (MUTANT_SEEDS if mutants else DEFAULT_SEEDS)
    try:
        findings = _check_with_progress(
            course, CheckOptions(names, update, mutants, seeds, not reason)
        )
    except UnknownName as error:
        raise click.UsageError(str(error)) from None
    except (KatexMissing, sandbox.SandboxUnavailable) as error:
        raise click.ClickException(str(error)) from None
    for file, count in findings.updated.items():
        click.echo(f"Recorded {counted(count, 'output')} in {file}.", err=True)
    if findings.public_files:
        heading = "Learners can read these files in the exercises' folders:"
        click.echo("\n  ".join([heading, *findings.public_files]), err=True)
    for folder in findings.unused_tests:
        hint = "To grade with it and keep tests/ private, set `tests: true` in exercise.md."
        click.echo(f"Note: beside a check.py, {folder} is public data. {hint}", err=True)
    for problem in findings.problems:
        click.echo(problem)
    checked = (
        counted(len(findings.lessons), "lesson"),
        counted(len(findings.exercises), "exercise"),
    )
    outcome = counted(len(findings.problems), "problem") if findings.problems else "no errors"
    where = " of the bundled course" if course == bundled() else ""
    click.echo(f"Checked {' and '.join(checked)}{where}: {outcome}.", err=True)
    raise SystemExit(1 if findings.problems else 0)


def _check_with_progress(course: Path, options: CheckOptions) -> Findings:
    console = Console(stderr=True)
    columns = ("Checking", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("", total=None)
        return check_course(
            course, options, lambda done, total: bar.update(task, completed=done, total=total)
        )
