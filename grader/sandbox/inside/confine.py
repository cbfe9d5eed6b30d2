"""Confines the current process, and tests that the confinement works."""

import os
import resource
import signal
import socket
import struct
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial

from . import landlock, seccomp
from .libc import call, prctl

SET_PARENT_DEATH_SIGNAL, SET_NO_NEW_PRIVILEGES = 1, 38
CAPABILITIES_V3 = 0x20080522


class Confinement:
    """A set of restrictions that the fork server prepares once, and each child applies."""

    def __init__(self, readable: Iterable[str], memory: int, file_size: int) -> None:
        self.readable, self.file_size = list(readable), file_size
        self.folder = ""
        """The scratch folder to which `apply` confines a child."""
        self.rules: dict[str, int] = {}
        """The descriptor of a Landlock ruleset, for each scratch folder."""
        self.filter = seccomp.build_filter()
        self.server_pid = os.getpid()
        with open("/proc/self/statm") as sizes:
            self.address_space = int(sizes.read().split()[0]) * resource.getpagesize() + memory
        # Set up here and inherited, so that it costs a child nothing until the child writes.
        prctl(SET_NO_NEW_PRIVILEGES, 1)
        self.listener: int | None = None
        """The descriptor that the quota monitor needs. With none, children may write nothing."""
        with suppress(OSError):
            self.listener = seccomp.pause_changes()

    def prepare(self, folder: str) -> None:
        """Get ready to confine children to a folder. Called in the fork server."""
        self.folder = folder
        if folder not in self.rules:
            writable = [os.devnull] if self.listener is None else [os.devnull, folder]
            self.rules[folder] = landlock.create_ruleset([*self.readable, folder], writable)

    def apply(self) -> None:
        call("capset", struct.pack("Ii", CAPABILITIES_V3, 0), bytes(24))
        prctl(SET_PARENT_DEATH_SIGNAL, signal.SIGKILL)
        # If the fork server died before the call above, the signal will never be sent.
        if os.getppid() != self.server_pid:
            os._exit(1)
        for limit, maximum in (
            (resource.RLIMIT_AS, self.address_space),
            (resource.RLIMIT_NOFILE, 64),
            (resource.RLIMIT_FSIZE, self.file_size),
            (resource.RLIMIT_CORE, 0),
            (resource.RLIMIT_NPROC, 0),
        ):
            resource.setrlimit(limit, (maximum, maximum))
        landlock.enforce(self.rules[self.folder])
        for descriptor in self.rules.values():
            os.close(descriptor)
        seccomp.enforce(self.filter)


def find_defects(canary: str) -> list[str]:
    """List what is wrong with this process's confinement. `canary` is a file it must not open."""
    actions: dict[str, Callable[[], object]] = {
        "read a private file": lambda: os.open(canary, os.O_RDONLY),
        "write a file": lambda: os.open(canary, os.O_WRONLY),
        "write without a quota": lambda: os.open("unmonitored", os.O_WRONLY | os.O_CREAT),
        "change a file's permissions": lambda: os.chmod(canary, 0o600),
        "open a socket": lambda: socket.socket(type=socket.SOCK_DGRAM),
        "start a process": lambda: os.fork() or os._exit(0),
        "signal another process": lambda: os.kill(os.getppid(), 0),
    }
    found = [f"could still {name}" for name, action in actions.items() if _succeeds(action)]
    # Without its capabilities, root cannot enter another user's home.
    for needed in (os.__file__, __file__):
        if not _succeeds(partial(os.stat, needed)):
            found.append(f"could not reach {needed}; run Etude as the user who installed it")
    return found


def _succeeds(action: Callable[[], object]) -> bool:
    try:
        action()
    except PermissionError:
        return False
    return True
