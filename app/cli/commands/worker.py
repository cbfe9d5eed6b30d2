"""`etude worker`: grades submissions from a shared queue."""

import signal
import threading
from contextlib import closing
from typing import Any

import click

from app.cli.common import load_served_course, load_settings, log_to_terminal, report_server_errors
from app.cli.options import course_option
from app.db import open_database
from app.grading.confinement import should_confine
from app.grading.worker import CeleryWorker


@click.command("worker")
@course_option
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
    course, stop = load_served_course(settings), threading.Event()
    for signal_number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(signal_number, lambda *_: stop.set())
    with report_server_errors():
        confined = should_confine(settings)
        with closing(open_database(settings)) as db:
            broker_url = settings.broker_url.get_secret_value()
            worker = CeleryWorker(settings.workers, confined, course, db, broker_url)
            worker.run(stop, lambda: click.echo(f"Grading “{course.title}” as {worker.name}"))
