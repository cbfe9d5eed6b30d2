"""`etude regrade`"""

import sys
from collections.abc import Iterator
from pathlib import Path

import click
from sqlalchemy import select

from app.cli.classes import named_class
from app.cli.configuring import course_from, settings_from
from app.cli.operating import log_to_the_terminal, plain_errors
from app.cli.options import course_option, data_option
from app.cli.storage import database_in
from app.course.faults import suggestion
from app.course.model import Course, ExercisePage
from app.db import Database
from app.db.cluster_tables import served_course
from app.grading.cluster import digest_of
from app.grading.confinement import should_confine
from app.teaching.classes import Class
from app.teaching.faults import faults_of
from app.teaching.marks import figure
from app.teaching.regrading import applying, regrades
from app.teaching.regrading.alone import run_alone
from app.teaching.regrading.previews import Preview, preview_of
from app.teaching.regrading.regrades import Regrade
from app.teaching.typed import remark_from
from grader.process import GradingProcess

NICE = 15
"""Behind a server's workers, so that live submissions go first."""

OLD_SERVER = (
    "The server last started with other exercises than these. "
    "Restart it on this course, or it will go on grading by those."
)


@click.command("regrade")
@click.argument("exercise")
@click.option("--class", "class_name", metavar="NAME", help="One class.  [default: everyone]")
@click.option("--apply", is_flag=True, help="Make the new verdicts count.  [default: only preview]")
@click.option("--never-lower", is_flag=True, help="Keep an old verdict that is the better one.")
@click.option("--reason", default="", help="For the log.")
@course_option
@data_option
def command(
    exercise: str,
    class_name: str | None,
    apply: bool,
    never_lower: bool,
    reason: str,
    course: Path | None,
    data: Path | None,
) -> None:
    """Run an exercise's stored submissions again, and show who gains and loses."""
    log_to_the_terminal()
    settings = settings_from({"course": course})
    current = course_from(settings)
    page = exercise_called(exercise, current)
    with database_in(data) as db:
        reason = remark_from(reason, "reason")
        with db.read() as connection:
            class_ = None if class_name is None else named_class(class_name, connection)
            if connection.scalar(select(served_course.c.digest)) not in (None, digest_of(current)):
                click.echo(OLD_SERVER, err=True)
        with plain_errors(), GradingProcess(should_confine(settings), nice=NICE) as process:
            process.start()
            regrade = rerun(page, class_, process, db)
        with db.write() if apply else db.read() as connection:
            faults = faults_of(connection, regrade)
            if apply:
                preview = applying.apply(
                    regrade.id, None, current, connection, never_lower=never_lower, reason=reason
                )
            else:
                preview = preview_of(regrade, current, connection, never_lower=never_lower)
    click.echo("\n".join(lines_of(preview)))
    click.echo(
        "Applied." if apply else f"Nothing was changed. Add --apply, or go to {regrade.url}."
    )
    if faults:
        causes = "\n".join(fault.text for fault in faults)
        raise click.ClickException(
            f"{len(preview.failed)} could not be graded, and kept the old verdict:\n{causes}"
        )


def exercise_called(typed: str, course: Course) -> ExercisePage:
    """By its slug, or the path of its folder."""
    if page := course.exercises.get(slug := Path(typed).name):
        return page
    cure = suggestion(slug, course.exercises, "name the server's course with --course.")
    raise click.ClickException(f'{course.root}: no exercise "{slug}"; {cure}')


def rerun(
    page: ExercisePage, class_: Class | None, process: GradingProcess, db: Database
) -> Regrade:
    with db.write() as connection:
        regrade = regrades.start(page, class_, None, connection, reserved=True)
    reports = run_alone(regrade, page.exercise, process, db)
    label = f"Running {regrade.total} again"
    try:
        with click.progressbar(
            reports, regrade.total, label=label, show_pos=True, file=sys.stderr
        ) as bar:
            for _ in bar:
                pass
    except BaseException:
        # No worker would ever finish it.
        with db.write() as connection:
            regrades.discard(regrade.id, connection)
        raise
    return regrade


def lines_of(preview: Preview) -> Iterator[str]:
    for change in sorted(preview.changes, key=lambda change: change.gain):
        yield (
            f"{'loses' if change.falls else 'gains'}  {change.enrolment}, {change.class_.name}, "
            f"{change.assignment.title}: {figure(change.before)} to {figure(change.after)}"
            f"{' (the override stands)' if change.mark.override else ''}"
        )
    yield f"{preview.summary}."
