"""The options that several commands take."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., Any])

FOLDER = click.Path(file_okay=False, path_type=Path)

course_option = click.option(
    "--course", type=FOLDER, help="The course's folder.  [default: the bundled course]"
)
data_option = click.option(
    "--data", type=FOLDER, help="The server's data folder.  [default: etude-data]"
)
url_option = click.option(
    "--url", default="http://127.0.0.1:8000", show_default=True, help="The site's address."
)


def course_option_or(default: Callable[[], Path], in_words: str) -> Callable[[Command], Command]:
    """For a command that reads no settings, and so has to find its course for itself."""
    return click.option(
        "--course",
        envvar="ETUDE_COURSE",
        type=click.Path(exists=True, file_okay=False, path_type=Path),
        default=default,
        help=f"The course's folder.  [default: {in_words}]",
    )
