"""`etude worker`: grades submissions from a shared queue."""

import signal
import threading
from contextlib import closing, nullcontext
from dataclasses import replace
from typing import Any

import click

from app.authoring.updates import updating
from app.cli.common import (
    load_courses,
    load_settings,
    log_to_terminal,
    quoted_titles,
    report_server_errors,
)
from app.cli.options import courses_option
from app.course.model import CourseKey
from app.course.served import ServedCourses
from app.db import open_database
from app.grading.confinement import should_confine
from app.grading.distributed.worker import CeleryWorker


@click.command("worker")
@courses_option
@click.option(
    "--allow-unconfined", is_flag=True, default=None, help="Grade even if there is no sandbox."
)
def command(**options: Any) -> None:
    """Grade submissions for servers on other machines."""
    log_to_terminal()
    settings = load_settings(options)
    if not settings.broker_url:
        raise click.UsageError(
            "Set ETUDE_DATABASE_URL and ETUDE_BROKER_URL to the same values as on the server."
        )
    loaded, stop = load_courses(settings.course), threading.Event()
    # A worker finds the server's courses by their exercises, so any distinct keys will do.
    courses = ServedCourses(replace(course, key=CourseKey(course.id)) for course in loaded)
    updates = updating(settings.course, courses, None) if settings.watch else nullcontext()
    for signal_number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(signal_number, lambda *_: stop.set())
    with report_server_errors():
        confined = should_confine(settings)
        with closing(open_database(settings)) as db, updates:
            broker_url = settings.broker_url.get_secret_value()
            worker = CeleryWorker(settings.workers, confined, courses, db, broker_url)
            worker.run(
                stop, lambda: click.echo(f"Grading {quoted_titles(loaded)} as {worker.name}")
            )
