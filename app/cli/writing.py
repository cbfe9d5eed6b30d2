"""What the commands that write into a course have in common."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from app.authoring.scaffolds import Refusal

# Never the bundled course by default: it may well be inside site-packages.
course_option = click.option(
    "--course",
    envvar="ETUDE_COURSE",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    default=".",
    help="The course's folder.  [default: the current folder]",
)
path_option = click.option("--path", help="The path to add it to.  [default: the first]")
level_option = click.option(
    "--level", type=click.IntRange(0, 999), help="Its level.  [default: the next]"
)


@contextmanager
def refusals() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise click.ClickException(str(refusal)) from None
    except OSError as error:
        raise click.ClickException(f"{error.filename}: {error.strerror}.") from None
