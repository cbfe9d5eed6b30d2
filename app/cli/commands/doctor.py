"""`etude doctor`"""

from typing import Any

import click

from app.cli.configuring import settings_from
from app.cli.examining import EXAMINATIONS, Trouble
from app.cli.options import course_option, data_option


@click.command("doctor")
@course_option
@data_option
def command(**options: Any) -> None:
    """Report on the sandbox, Python, assets, course and database. Changes nothing."""
    settings, healthy = settings_from(options), True
    for subject, examine in EXAMINATIONS.items():
        try:
            mark, finding = "ok", examine(settings)
        except Trouble as trouble:
            mark, finding, healthy = "FAULT", str(trouble), False
        click.echo(f"{mark:<6}{subject:<10}{finding}")
    raise SystemExit(0 if healthy else 1)
