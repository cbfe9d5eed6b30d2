import re

import click

from app.cli import main
from tests.support.commands import commands_of, etude


def test_the_help_lists_every_command_once():
    listed = re.findall(r"^  ([a-z]+)  ", etude("--help").output, re.MULTILINE)
    assert sorted(listed) == main.list_commands(click.Context(main))


def test_no_summary_of_a_command_is_cut_short():
    for group in {tuple(name.split()[1:-1]) for name, _ in commands_of()}:
        listing = etude(*group, "--help", terminal_width=78).output.partition("Options:")[2]
        assert "..." not in listing
