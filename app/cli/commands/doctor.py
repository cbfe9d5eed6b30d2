"""`etude doctor`: reports whether this machine is ready to serve a course."""

from typing import Any

import click

from app.cli.common import load_settings
from app.cli.doctor_checks import DOCTOR_CHECKS, DoctorError
from app.cli.options import courses_option, data_option


@click.command("doctor")
@courses_option
@data_option
def command(**options: Any) -> None:
    """Check that this machine is ready to serve.

    Reports on the sandbox, Python, assets, courses, database, workers and sign-in, and changes
    nothing. Exits with 1 on an error.
    """
    settings, healthy = load_settings(options), True
    for subject, run_check in DOCTOR_CHECKS.items():
        try:
            status, finding = "ok", run_check(settings)
        except DoctorError as error:
            status, finding, healthy = "ERROR", str(error), False
        if finding:
            click.echo(f"{status:<6}{subject:<10}{finding}")
    raise SystemExit(0 if healthy else 1)
