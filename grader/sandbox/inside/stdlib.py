"""Adapts the standard library to a child, so that ordinary code needs no call that is refused."""

import errno
import os
import selectors
import shutil
import site
import sys
from typing import NoReturn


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
    # The real one would only return an error status, which hardly any code looks at.
    os.system = _refuse_command
    sys.dont_write_bytecode = True


def _refuse_command(command: object) -> NoReturn:
    raise PermissionError(errno.EPERM, os.strerror(errno.EPERM))


def enter_folder(folder: str) -> None:
    """Make a folder the working directory, and the place for temporary files."""
    os.chdir(folder)
    os.environ["TMPDIR"] = folder
    if tempfile := sys.modules.get("tempfile"):
        vars(tempfile)["tempdir"] = folder
