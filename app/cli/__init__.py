"""The `etude` command. Each module in `commands` holds one subcommand, named `command`."""

import importlib
import pkgutil
from typing import cast

import click

from app.cli import commands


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


@click.group(cls=LazyCommands)
@click.version_option(package_name="etude")
def main() -> None:
    """Serve, write and grade interactive courses."""
