"""`etude regrade`: grades an exercise's stored submissions again."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from app.cli.classes import get_class_by_name, get_class_course
from app.cli.common import (
    load_courses,
    load_settings,
    log_to_terminal,
    open_data_database,
    report_server_errors,
)
from app.cli.options import courses_option, data_option
from app.course.errors import suggest_name
from app.course.model import Course, ExercisePage
from app.db import Database
from app.grading.confinement import should_confine
from app.grading.distributed.cluster import course_digest, published_digests
from app.learning.course_keys import find_stored_courses
from app.teaching.classes import Class
from app.teaching.form_fields import parse_remark
from app.teaching.marks.calculate import format_points
from app.teaching.regrading import regrades
from app.teaching.regrading.apply import apply_regrade
from app.teaching.regrading.preview import RegradePreview, preview_regrade
from app.teaching.regrading.regrades import Regrade
from app.teaching.regrading.run_locally import run_locally
from app.teaching.reports.grader_errors import list_grader_errors
from grader.process.client import GradingProcess

NICE = 15
"""A lower CPU priority than the server's workers, so that live submissions go first."""

OUTDATED_SERVER_WARNING = (
    "The server last had a different version of the exercises. "
    "Restart it on this course, or it may keep grading with that version."
)


@click.command("regrade")
@click.argument("exercise", metavar="SLUG")
@click.option("--class", "class_name", metavar="NAME", help="Only this class.  [default: everyone]")
@click.option("--apply", is_flag=True, help="Make the new verdicts count.  [default: only preview]")
@click.option("--never-lower", is_flag=True, help="Keep the old result where it is better.")
@click.option("--reason", default="", help="The reason to record in the log.")
@courses_option
@data_option
def command(
    exercise: str,
    class_name: str | None,
    apply: bool,
    never_lower: bool,
    reason: str,
    course: tuple[Path, ...],
    data: Path | None,
) -> None:
    """Grade the stored submissions to the exercise SLUG again, and show who gains and loses."""
    log_to_terminal()
    settings = load_settings({"course": course})
    loaded = load_courses(settings.course)
    courses_with(exercise, loaded)  # Report a misspelling before opening the database.
    with open_data_database(data) as db:
        reason = parse_remark(reason, "reason")
        with db.read() as connection:
            class_ = None if class_name is None else get_class_by_name(class_name, connection)
            courses = find_stored_courses(loaded, connection)
            if class_:
                courses = [get_class_course(class_, courses, connection)]
            current, page = get_exercise(exercise, courses)
            if published_digests(connection).get(current.key) not in (None, course_digest(current)):
                click.echo(OUTDATED_SERVER_WARNING, err=True)
        with report_server_errors(), GradingProcess(should_confine(settings), nice=NICE) as process:
            process.start()
            regrade = run_regrade(current, page, class_, process, db)
        with db.read() as connection:
            errors = list_grader_errors(connection, regrade)
            if not apply:
                preview = preview_regrade(regrade, current, connection, never_lower=never_lower)
        if apply:
            preview = apply_regrade(
                regrade.id, None, current, db, never_lower=never_lower, reason=reason
            )
    click.echo("\n".join(format_preview(preview)))
    click.echo(
        "Applied." if apply else f"Nothing was changed. Add --apply, or go to {regrade.url}."
    )
    if errors:
        causes = "\n".join(error.text for error in errors)
        raise click.ClickException(
            f"{len(preview.failed)} could not be graded, and kept the old verdict:\n{causes}"
        )


def get_exercise(typed: str, courses: Sequence[Course]) -> tuple[Course, ExercisePage]:
    """Returns the exercise with this slug or folder path, which only one course may have."""
    slug, (course, *others) = Path(typed).name, courses_with(typed, courses)
    if others:
        raise click.ClickException(
            f'Several courses have an exercise "{slug}". Choose one with --course or --class.'
        )
    return course, course.exercises[slug]


def courses_with(typed: str, courses: Sequence[Course]) -> list[Course]:
    """Returns the courses that have this exercise, or exits with a suggestion if none has."""
    slug = Path(typed).name
    if found := [course for course in courses if slug in course.exercises]:
        return found
    slugs = [each for course in courses for each in course.exercises]
    hint = suggest_name(slug, slugs, "name the server's course with --course.")
    roots = ", ".join(str(course.root) for course in courses)
    raise click.ClickException(f'{roots}: no exercise "{slug}"; {hint}')


def run_regrade(
    course: Course, page: ExercisePage, class_: Class | None, process: GradingProcess, db: Database
) -> Regrade:
    """Starts a regrade and runs it with a progress bar. Discards it if it is interrupted."""
    with db.write() as connection:
        regrade = regrades.start(course.key, page, class_, None, connection, reserved=True)
    reports = run_locally(regrade, page.exercise, process, db)
    label = f"Running {regrade.total} again"
    try:
        with click.progressbar(
            reports, regrade.total, label=label, show_pos=True, file=sys.stderr
        ) as bar:
            for _ in bar:
                pass
    except BaseException:
        # The submissions are reserved, so no worker would ever finish this regrade.
        with db.write() as connection:
            regrades.discard(regrade.id, connection)
        raise
    return regrade


def format_preview(preview: RegradePreview) -> Iterator[str]:
    """Yields a line for each changed mark, the biggest loss first, then attempts and a summary."""
    for change in sorted(preview.changes, key=lambda change: change.gain):
        yield (
            f"{'loses' if change.falls else 'gains'}  {change.enrolment}, {change.class_.name}, "
            f"{change.assignment.title}: "
            f"{format_points(change.before)} to {format_points(change.after)}"
            f"{' (the override stands)' if change.mark.override else ''}"
        )
    for change in preview.attempt_changes:
        yield (
            f"attempts left  {change.enrolment}, {change.class_.name}, {change.assignment.title}: "
            f"{change.mark.attempts_left} to {change.attempts_after}"
        )
    yield f"{preview.summary}."
