"""Adapts the standard library to a child, so that ordinary code needs no call that is refused."""

import dbm.dumb
import errno
import os
import selectors
import shutil
import site
import sys
from typing import Any

TERMINAL_COMMANDS = ("clear", "cls", "pause")
"""Beginners' programs run these to manage a terminal. Here there is none, so they do nothing."""


def add_site_builtins() -> None:
    """Add `help`, `exit` and the like, which are missing because Python runs without `site`."""
    site.setquit()
    site.sethelper()
    site.setcopyright()


def avoid_refused_calls() -> None:
    # A child may use poll, which is much less kernel code than epoll. asyncio reads this name.
    selectors.DefaultSelector = selectors.PollSelector  # type: ignore[assignment, misc]
    # Landlock cannot limit chmod or utime to one folder, so shutil.copy copies only the content.
    shutil.copymode = shutil.copystat = lambda *_, **__: None
    # shelve uses this where Python has no other database, and it sets its files' modes.
    dbm.dumb._Database._chmod = lambda *_: None  # type: ignore[attr-defined]
    os.system, os.truncate = _run_command, _truncate
    sys.dont_write_bytecode = True


def _run_command(command: object) -> int:
    if command in TERMINAL_COMMANDS:
        return 0
    # The real one would only return an error status, which hardly any code looks at.
    raise PermissionError(errno.EPERM, os.strerror(errno.EPERM))


def _truncate(path: Any, length: int) -> None:
    """Truncate through a descriptor, since the quota monitor cannot check a call with a path."""
    with open(path, "r+b", closefd=not isinstance(path, int)) as file:
        file.truncate(length)


def enter_folder(folder: str) -> None:
    """Make a folder the working directory, the home folder, and the place for temporary files."""
    os.chdir(folder)
    os.environ["TMPDIR"] = os.environ["HOME"] = folder
    if tempfile := sys.modules.get("tempfile"):
        vars(tempfile)["tempdir"] = folder
