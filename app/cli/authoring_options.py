"""The options of the commands that write into a course."""

from pathlib import Path

import click

from app.cli.options import course_option_or

# Never the bundled course by default: it may well be inside site-packages.
course_option = course_option_or(Path, "the current folder")
path_option = click.option("--path", help="The path to add it to.  [default: the first]")
level_option = click.option(
    "--level", type=click.IntRange(0, 999), help="Its level.  [default: the next]"
)
