"""The command line, as the tests call it and list it."""

import click
from click.testing import CliRunner

from app.cli import main


def commands_of(group=main, prefix="etude"):
    """Each command that does something, with its name as typed."""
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
    """`url` is that of a PostgreSQL database."""
    result = etude(*words, env={"ETUDE_DATABASE_URL": url})
    assert result.exit_code == status, result.output
    return result.output
