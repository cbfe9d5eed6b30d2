"""The `etude` command. Each module in `commands` holds one subcommand, named `command`."""

import importlib
import pkgutil
from typing import cast

import click

from app.cli import commands

SECTIONS = {
    "Run a site": ("demo", "serve", "doctor", "users", "backup", "restore", "worker", "move"),
    "Teach a class": ("roster", "gradebook", "mistakes", "regrade", "similarity"),
    "Write a course": ("new", "import", "check", "grade", "packages"),
}
# Click would cut each summary to one line. With this limit it wraps instead.
MAX_SUMMARY = 200


class LazyCommands(click.Group):
    """Imports only the subcommand that is run, so that `etude grade` does not load a web server."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        modules = pkgutil.iter_modules(commands.__path__)
        return sorted(module.name.rstrip("_") for module in modules)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        for module in pkgutil.iter_modules(commands.__path__):
            if module.name.rstrip("_") == cmd_name:
                found = importlib.import_module(f"{commands.__name__}.{module.name}")
                return cast(click.Command, found.command)
        return None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, self.list_commands(ctx)))
        for title, names in SECTIONS.items():
            rows = [
                (name.ljust(width), command.get_short_help_str(MAX_SUMMARY))
                for name in names
                if (command := self.get_command(ctx, name))
            ]
            with formatter.section(title):
                formatter.write_dl(rows)


@click.group(cls=LazyCommands)
@click.version_option(package_name="etude")
def main() -> None:
    """Serve, write and grade interactive courses."""
