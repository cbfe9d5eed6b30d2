"""The options that several commands take."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click
from click.core import ParameterSource

from app.bundled import bundled
from app.settings import split_folders

Command = TypeVar("Command", bound=Callable[..., Any])

FOLDER = click.Path(file_okay=False, path_type=Path)


def _find_enclosing_course() -> Path | None:
    """Returns the course that contains the current folder, unless it is the bundled course."""
    try:
        here = Path.cwd()
        course_roots = (x for x in here.parents if (x / "course.toml").is_file())
        folder = next((x for x in (here, *course_roots) if (x / "lessons").is_dir()), None)
    except OSError:  # For example under `sudo -u`, in a home folder that the user cannot read.
        return None
    return Path(os.path.relpath(folder, here)) if folder and folder != bundled() else None


def _warn_if_inside_another_course(
    context: click.Context, _: object, course: Path | tuple[Path, ...]
) -> Path | tuple[Path, ...]:
    is_default = context.get_parameter_source("course") is ParameterSource.DEFAULT
    is_bundled = course in ((), bundled()) and not os.environ.get("ETUDE_COURSE")
    if is_default and is_bundled and (here := _find_enclosing_course()):
        warning = "Warning: this uses the bundled course, NOT the one that you are in."
        click.secho(f"{warning} To use it, add: --course {here}", err=True, fg="yellow", bold=True)
    return course


courses_option = click.option(
    "--course",
    type=FOLDER,
    multiple=True,
    callback=_warn_if_inside_another_course,
    help="A course's folder. Repeat it for each course.  [default: the bundled course]",
)
data_option = click.option(
    "--data", type=FOLDER, help="The server's data folder.  [default: etude-data]"
)
url_option = click.option(
    "--url",
    envvar="ETUDE_PUBLIC_URL",
    default="http://127.0.0.1:8000",
    help="The site's address.  [default: ETUDE_PUBLIC_URL, or http://127.0.0.1:8000]",
)


class OneCourseOption(click.Option):
    """The --course option of a command that works on a single course."""

    def resolve_envvar_value(self, ctx: click.Context) -> str | None:
        folders = split_folders(super().resolve_envvar_value(ctx) or "")
        if len(folders) > 1:
            raise click.UsageError("ETUDE_COURSE lists several courses. Choose one with --course.")
        return folders[0] if folders else None


def course_option_or(
    default: Callable[[], Path], default_help: str
) -> Callable[[Command], Command]:
    """Returns a --course option with its own default, for a command that loads no Settings."""
    return click.option(
        "--course",
        cls=OneCourseOption,
        envvar="ETUDE_COURSE",
        type=click.Path(exists=True, file_okay=False, path_type=Path),
        default=default,
        callback=_warn_if_inside_another_course,
        help=f"The course's folder.  [default: {default_help}]",
    )
