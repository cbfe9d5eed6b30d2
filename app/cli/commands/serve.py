"""`etude serve`"""

import logging
import os
import socket
from pathlib import Path
from typing import Any

import click

from app.cli.configuring import course_from, settings_from
from app.db import DatabaseError
from app.grading.confinement import Unconfined
from app.settings import Settings
from app.web.server import listen, serve
from app.web.site import open_site
from grader.sandbox import SandboxUnavailable

FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command("serve")
@click.option("--course", type=FOLDER, help="The course's folder.  [default: the bundled course]")
@click.option("--data", type=FOLDER, help="Where learners' work is kept.  [default: etude-data]")
@click.option("--host", help="The address to listen on.  [default: 127.0.0.1]")
@click.option("--port", type=int, help="The port; 0 takes any that is free.  [default: 8000]")
@click.option("--reload", is_flag=True, default=None, help="Show edits to the course at once.")
@click.option(
    "--allow-unconfined",
    is_flag=True,
    default=None,
    help="Serve other people even where there is no sandbox.",
)
def command(**options: Any) -> None:
    """Serve a course, and grade what its learners submit."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", datefmt="%Y-%m-%d %X")
    settings = settings_from(options)
    course = course_from(settings)
    try:
        with listener_for(settings) as listener, open_site(settings, course, warm=True) as site:
            click.echo(f"Serving “{course.title}” at {address(settings.host, listener)}")
            serve(site, listener)
    except (DatabaseError, Unconfined) as error:
        raise click.ClickException(str(error)) from None
    except SandboxUnavailable as error:
        raise click.ClickException(
            f"The sandbox failed its test: {error} For your own use, set ETUDE_SANDBOX=off."
        ) from None


def listener_for(settings: Settings) -> socket.socket:
    try:
        return listen(settings.host, settings.port)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        raise click.ClickException(
            f"Cannot listen on {settings.host}, port {settings.port}: {cause}. "
            "Choose another with --port or --host."
        ) from None


def address(host: str, listener: socket.socket) -> str:
    name = socket.gethostname() if host in ("0.0.0.0", "::") else host
    return f"http://{f'[{name}]' if ':' in name else name}:{listener.getsockname()[1]}"
