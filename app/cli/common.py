"""Ends a command with a sentence, where there would have been a traceback."""

import logging
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import click
from pydantic import ValidationError

from app.course import CourseError, load_course
from app.course.model import Course
from app.db import Database, DatabaseError, open_database
from app.db.database import UNAVAILABLE
from app.errors import UserError
from app.grading.confinement import SandboxRequired
from app.grading.remote import CeleryMissing
from app.settings import Settings
from grader.sandbox import SandboxUnavailable


@contextmanager
def report_errors(*kinds: type[Exception]) -> Iterator[None]:
    """For trouble with a file, and for these kinds of error, whose messages are fit to show."""
    try:
        yield
    except kinds as error:
        raise click.ClickException(str(error)) from None
    except OSError as error:
        # A write to a full disk fails without naming its file.
        place = f"{error.filename}: " if error.filename else ""
        raise click.ClickException(f"{place}{error.strerror or error}.") from None


def load_settings(options: Mapping[str, Any]) -> Settings:
    """An option that was given overrides its variable."""
    given = {name: value for name, value in options.items() if value is not None}
    try:
        return Settings(**given)
    except ValidationError as error:
        first = error.errors()[0]
        name = str(first["loc"][0])
        place = f"--{name.replace('_', '-')}" if name in given else f"ETUDE_{name.upper()}"
        raise click.UsageError(f"{place}: {first['msg'].removeprefix('Value error, ')}.") from None


def load_served_course(settings: Settings) -> Course:
    try:
        return load_course(settings.course)
    except CourseError as error:
        faults = "\n".join(map(str, error.faults))
        raise click.ClickException(
            f"The course in {settings.course} has faults:\n{faults}"
        ) from None


def log_to_terminal() -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", datefmt="%Y-%m-%d %X")


@contextmanager
def report_server_errors() -> Iterator[None]:
    try:
        with report_errors(DatabaseError, CeleryMissing, SandboxRequired, sqlite3.Error):
            yield
    except SandboxUnavailable as error:
        raise click.ClickException(
            f"The sandbox failed its test: {error}. For your own use, set ETUDE_SANDBOX=off."
        ) from None


@contextmanager
def open_data_database(data: Path | None, create: bool = False) -> Iterator[Database]:
    settings = load_settings({"data": data})
    # A link made in a new, empty database would lead nowhere.
    if not (create or settings.database_url or settings.data.is_dir()):
        raise click.ClickException(
            f"{settings.data}: there is no such folder. Name the server's with --data."
        )
    try:
        with closing(open_database(settings)) as db:
            yield db
    except (UserError, DatabaseError) as error:
        raise click.ClickException(str(error)) from None
    except UNAVAILABLE:
        raise click.ClickException("The database is busy or full. Nothing was changed.") from None
