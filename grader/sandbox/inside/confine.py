"""The steps by which a child confines itself, and the proof that they worked."""

import os
import resource
import signal
import socket
import struct
from collections.abc import Callable, Iterable
from functools import partial

from . import landlock, seccomp
from .libc import call, prctl

SET_PARENT_DEATH_SIGNAL, SET_NO_NEW_PRIVILEGES = 1, 38
CAPABILITIES_V3 = 0x20080522


class Confinement:
    """Prepared once by the fork server, and applied by each child."""

    def __init__(self, readable: Iterable[str], memory: int) -> None:
        self.rules = landlock.ruleset(readable)
        self.filter = seccomp.program()
        self.server = os.getpid()
        with open("/proc/self/statm") as sizes:
            self.address_space = int(sizes.read().split()[0]) * resource.getpagesize() + memory

    def apply(self) -> None:
        call("capset", struct.pack("Ii", CAPABILITIES_V3, 0), bytes(24))
        prctl(SET_NO_NEW_PRIVILEGES, 1)
        prctl(SET_PARENT_DEATH_SIGNAL, signal.SIGKILL)
        if os.getppid() != self.server:
            os._exit(1)
        for limit, most in (
            (resource.RLIMIT_AS, self.address_space),
            (resource.RLIMIT_NOFILE, 64),
            (resource.RLIMIT_FSIZE, 0),
            (resource.RLIMIT_CORE, 0),
            (resource.RLIMIT_NPROC, 0),
        ):
            resource.setrlimit(limit, (most, most))
        landlock.enforce(self.rules)
        seccomp.enforce(self.filter)


def defects(canary: str) -> list[str]:
    """What this process can do that a confined one must not, and the reverse."""
    attempts: dict[str, Callable[[], object]] = {
        "read a private file": lambda: os.open(canary, os.O_RDONLY),
        "write a file": lambda: os.open(canary, os.O_WRONLY),
        "change a file's permissions": lambda: os.chmod(canary, 0o600),
        "open a socket": lambda: socket.socket(type=socket.SOCK_DGRAM),
        "start a process": lambda: os.fork() or os._exit(0),
        "signal another process": lambda: os.kill(os.getppid(), 0),
    }
    found = [f"could still {name}" for name, attempt in attempts.items() if _succeeds(attempt)]
    # Without its capabilities, root cannot enter another user's home.
    for needed in (os.__file__, __file__):
        if not _succeeds(partial(os.stat, needed)):
            found.append(f"could not reach {needed}; run Etude as the user who installed it")
    return found


def _succeeds(attempt: Callable[[], object]) -> bool:
    try:
        attempt()
    except PermissionError:
        return False
    return True
