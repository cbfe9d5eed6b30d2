"""Runs and lists the `etude` commands."""

import click
from click.testing import CliRunner

from app.cli import main


def commands_of(group=main, prefix="etude"):
    """Yields (full name, command) for every command that is not a group."""
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        if isinstance(command, click.Group):
            yield from commands_of(command, f"{prefix} {name}")
        else:
            yield f"{prefix} {name}", command


def etude(*words, **options):
    return CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False, **options)


def output_of(*words, url=None, status=0):
    """Runs a command, checks its status and returns its output. `url` selects PostgreSQL."""
    result = etude(*words, env={"ETUDE_DATABASE_URL": url})
    assert result.exit_code == status, result.output
    return result.output
