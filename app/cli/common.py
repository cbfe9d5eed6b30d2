"""Code that several commands share.

Loads the settings, the course and the database, and turns expected errors into messages instead of
tracebacks.
"""

import logging
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import click
from pydantic import ValidationError
from sqlalchemy import Connection

from app.course import CourseError, load_course
from app.course.loading import site_prefixes
from app.course.model import Course
from app.db import Database, DatabaseError, open_database
from app.db.database import UNAVAILABLE
from app.errors import UserError, validation_message
from app.grading.confinement import SandboxRequired
from app.grading.distributed.remote import CeleryMissing
from app.learning.course_keys import find_stored_courses
from app.settings import Settings
from grader.sandbox import SandboxUnavailable


@contextmanager
def report_errors(*error_types: type[Exception]) -> Iterator[None]:
    """Ends the command with a message on an OSError or on any of `error_types`."""
    try:
        yield
    except error_types as error:
        raise click.ClickException(str(error)) from None
    except OSError as error:
        # The error from a write to a full disk has no file name.
        source = f"{error.filename}: " if error.filename else ""
        raise click.ClickException(f"{source}{error.strerror or error}.") from None


def load_settings(options: Mapping[str, Any]) -> Settings:
    """Returns the settings. An option that was given overrides its environment variable."""
    given = {name: value for name, value in options.items() if value not in (None, ())}
    try:
        return Settings(**given)
    except ValidationError as error:
        first = error.errors()[0]
        name = str(first["loc"][0])
        source = f"--{name.replace('_', '-')}" if name in given else f"ETUDE_{name.upper()}"
        raise click.UsageError(f"{source}: {validation_message(first)}.") from None


def load_courses(folders: Sequence[Path]) -> list[Course]:
    """Loads a site's courses, or ends the command with what is wrong with them."""
    with report_errors(UserError):
        prefixes = site_prefixes(folders)
    loaded = []
    for folder, prefix in zip(folders, prefixes, strict=True):
        try:
            loaded.append(load_course(folder, prefix))
        except CourseError as error:
            raise click.ClickException(f"The course in {folder} has errors:\n{error}") from None
    return loaded


def load_stored_courses(given: Sequence[Path], connection: Connection) -> list[Course]:
    """Loads the courses of --course or ETUDE_COURSE, with the keys of their stored work."""
    return find_stored_courses(load_courses(load_settings({"course": given}).course), connection)


def quoted_titles(courses: Sequence[Course]) -> str:
    return ", ".join(f"“{course.title}”" for course in courses)


def log_to_terminal() -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", datefmt="%Y-%m-%d %X")


@contextmanager
def report_server_errors() -> Iterator[None]:
    """Ends the command with a message if the database, broker or sandbox cannot be used."""
    try:
        with report_errors(UserError, DatabaseError, CeleryMissing, SandboxRequired, sqlite3.Error):
            yield
    except SandboxUnavailable as error:
        raise click.ClickException(
            f"The sandbox failed its test: {error}. For your own use, set ETUDE_SANDBOX=off."
        ) from None


@contextmanager
def open_data_database(data: Path | None, create: bool = False) -> Iterator[Database]:
    """Opens the database for a command. The data folder must exist, unless `create` is set."""
    settings = load_settings({"data": data})
    # A mistyped folder would get a new, empty database, and links created there would not work.
    if not (create or settings.database_url or settings.data.is_dir()):
        raise click.ClickException(
            f"{settings.data}: there is no such folder. Give the server's data folder with --data."
        )
    try:
        with closing(open_database(settings)) as db:
            yield db
    except (UserError, DatabaseError) as error:
        raise click.ClickException(str(error)) from None
    except UNAVAILABLE:
        raise click.ClickException("The database is busy or full. Nothing was changed.") from None
