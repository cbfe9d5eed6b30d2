"""Ends a command with a sentence, where there would have been a traceback."""

from collections.abc import Iterator
from contextlib import contextmanager

import click


@contextmanager
def plainly(*kinds: type[Exception]) -> Iterator[None]:
    """For trouble with a file, and for these kinds of error, whose messages are fit to show."""
    try:
        yield
    except kinds as error:
        raise click.ClickException(str(error)) from None
    except OSError as error:
        # A write to a full disk fails without naming its file.
        place = f"{error.filename}: " if error.filename else ""
        raise click.ClickException(f"{place}{error.strerror or error}.") from None
