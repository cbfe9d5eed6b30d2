"""What the commands that run or look after an installation have in common."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from app.db import DatabaseError
from app.grading.confinement import Unconfined
from app.grading.remote import NoCelery
from grader.sandbox import SandboxUnavailable

FOLDER = click.Path(file_okay=False, path_type=Path)
course_option = click.option(
    "--course", type=FOLDER, help="The course's folder.  [default: the bundled course]"
)
data_option = click.option(
    "--data", type=FOLDER, help="Where learners' work is kept.  [default: etude-data]"
)


def log_to_the_terminal() -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", datefmt="%Y-%m-%d %X")


@contextmanager
def plain_errors() -> Iterator[None]:
    try:
        yield
    except (DatabaseError, NoCelery, Unconfined, sqlite3.Error) as error:
        raise click.ClickException(str(error)) from None
    except SandboxUnavailable as error:
        raise click.ClickException(
            f"The sandbox failed its test: {error}. For your own use, set ETUDE_SANDBOX=off."
        ) from None
    except OSError as error:
        raise click.ClickException(f"{error.filename}: {error.strerror}.") from None
