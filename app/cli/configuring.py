"""Turns a command's options into its settings and its course, or into a plain error."""

from collections.abc import Mapping
from typing import Any

import click
from pydantic import ValidationError

from app.course import CourseError, load_course
from app.course.model import Course
from app.settings import Settings


def settings_from(options: Mapping[str, Any]) -> Settings:
    """An option that was given overrides its variable."""
    given = {name: value for name, value in options.items() if value is not None}
    try:
        return Settings(**given)
    except ValidationError as error:
        first = error.errors()[0]
        name = str(first["loc"][0])
        place = f"--{name.replace('_', '-')}" if name in given else f"ETUDE_{name.upper()}"
        raise click.UsageError(f"{place}: {first['msg'].removeprefix('Value error, ')}.") from None


def course_from(settings: Settings) -> Course:
    try:
        return load_course(settings.course)
    except CourseError as error:
        faults = "\n".join(map(str, error.faults))
        raise click.ClickException(
            f"The course in {settings.course} has faults:\n{faults}"
        ) from None
