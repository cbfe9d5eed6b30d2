"""`etude doctor`"""

from typing import Any

import click

from app.cli.common import load_settings
from app.cli.doctor_checks import DOCTOR_CHECKS, DoctorError
from app.cli.options import course_option, data_option


@click.command("doctor")
@course_option
@data_option
def command(**options: Any) -> None:
    """Report on the sandbox, Python, assets, course and database. Changes nothing."""
    settings, healthy = load_settings(options), True
    for subject, examine in DOCTOR_CHECKS.items():
        try:
            mark, finding = "ok", examine(settings)
        except DoctorError as trouble:
            mark, finding, healthy = "FAULT", str(trouble), False
        click.echo(f"{mark:<6}{subject:<10}{finding}")
    raise SystemExit(0 if healthy else 1)
