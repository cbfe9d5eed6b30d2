"""What the commands that run or look after an installation have in common."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

import click

from app.cli.errors import plainly
from app.db import DatabaseError
from app.grading.confinement import Unconfined
from app.grading.remote import NoCelery
from grader.sandbox import SandboxUnavailable


def log_to_the_terminal() -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", datefmt="%Y-%m-%d %X")


@contextmanager
def plain_errors() -> Iterator[None]:
    try:
        with plainly(DatabaseError, NoCelery, Unconfined, sqlite3.Error):
            yield
    except SandboxUnavailable as error:
        raise click.ClickException(
            f"The sandbox failed its test: {error}. For your own use, set ETUDE_SANDBOX=off."
        ) from None
