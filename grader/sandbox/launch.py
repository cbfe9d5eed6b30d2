"""The two ways to make a child: forked and confined, or merely spawned."""

import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from grader.sandbox.child import Child, Stopped
from grader.sandbox.inside.channel import HEADER
from grader.sandbox.inside.server import END, FORK, PROVE, WHY

BOOT = Path(__file__).parent / "inside" / "boot.py"

DETERMINISTIC_ENV = {
    "PYTHONHASHSEED": "0",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "JOBLIB_MULTIPROCESSING": "0",
    "MPLBACKEND": "agg",
}
"""An environment in which Python uses one thread and gives the same result each time."""

# Some machines' Python or BLAS does not work without these.
INHERITED = ("LD_LIBRARY_PATH", "OPENBLAS_CORETYPE")
STARTUP_SECONDS = 300


class SandboxUnavailable(Exception):
    """This machine cannot confine a process."""


class SandboxLost(BaseException):
    """The fork server or a child was killed from outside, which is nobody's verdict."""


def unavailable() -> str | None:
    """Why this machine cannot confine a process, or None if it can."""
    if sys.platform != "linux":
        return "the sandbox needs Linux"
    from grader.sandbox.inside import landlock, seccomp

    if os.uname().machine not in seccomp.MACHINES or sys.maxsize < 2**32:
        return "the sandbox needs a 64-bit x86 or Arm processor"
    if not landlock.version():
        return "the sandbox needs Landlock (Linux 5.13 or later), which is off or missing here"
    return None


def _boot(settings: dict[str, Any], folder: Path, theirs: socket.socket) -> subprocess.Popen[bytes]:
    flags = ["-S", "-s", "-P", "-X", "utf8"]
    with theirs:
        return subprocess.Popen(
            [sys.executable, *flags, BOOT, json.dumps(settings), str(theirs.fileno())],
            env=DETERMINISTIC_ENV
            | {name: os.environ[name] for name in INHERITED if name in os.environ},
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            pass_fds=[theirs.fileno()],
            process_group=0,
        )


def _greeting(connection: socket.socket, on_tick: Callable[[], None]) -> int:
    """The pid that a child sends once it is ready, before it has run anything untrusted."""
    connection.settimeout(1)
    text = ""
    # Preloading a package can take many seconds.
    for _ in range(STARTUP_SECONDS):
        try:
            text = connection.recv(256)[HEADER:].decode()
        except TimeoutError:
            on_tick()
            continue
        except ConnectionError:
            pass
        break
    if text.isdigit():
        return int(text)
    connection.close()
    if text:
        raise SandboxUnavailable(f"a process could not confine itself ({text})")
    raise SandboxLost


class ForkServer:
    def __init__(self, settings: dict[str, Any], folder: Path, on_tick: Callable[[], None]) -> None:
        if reason := unavailable():
            raise SandboxUnavailable(reason)
        self._on_tick = on_tick
        self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        self._process = _boot(settings, folder, theirs)
        try:
            self._prove()
        except BaseException:
            self.close()
            raise
        # A wrong answer takes two children in quick succession.
        self._spares = deque(self._fork(FORK) for _ in range(2))

    def take(self) -> Child:
        return self._adopt(self._spares.popleft() if self._spares else self._fork(FORK))

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        self._control.close()

    def _prove(self) -> None:
        with tempfile.NamedTemporaryFile(prefix="etude-canary-") as canary:
            try:
                connection = self._fork(PROVE)
                pid = _greeting(connection, self._on_tick)
                child = Child(connection, pid, end=lambda: self._tell(END, pid))
                child.send(canary.name.encode())
                defects = json.loads(child.receive())
            except (SandboxLost, Stopped):
                raise SandboxUnavailable("the fork server did not start") from None
            child.close()
        if defects:
            raise SandboxUnavailable(f"a confined process {' and '.join(defects)}")

    def _fork(self, request: bytes) -> socket.socket:
        ours, theirs = socket.socketpair()
        with theirs, suppress(OSError):
            # If the server has gone, `ours` will find that nobody answers.
            socket.send_fds(self._control, [request], [theirs.fileno()])
        return ours

    def _tell(self, request: bytes, pid: int) -> None:
        with suppress(OSError):
            self._control.send(request + str(pid).encode())

    def _adopt(self, connection: socket.socket) -> Child:
        pid = _greeting(connection, self._on_tick)

        def end() -> None:
            self._tell(END, pid)
            if len(self._spares) < 2:
                self._spares.append(self._fork(FORK))

        def on_death() -> None:
            # A child cannot send a signal, even to itself, so a SIGKILL came from outside.
            self._tell(WHY, pid)
            with suppress(OSError, ValueError):
                if int(self._control.recv(32)) != signal.SIGKILL:
                    return
            raise SandboxLost

        return Child(connection, pid, end, on_death)


class Spawner:
    """Starts a fresh, unconfined interpreter for each child, with no call that is Linux's alone."""

    def __init__(self, settings: dict[str, Any], folder: Path, on_tick: Callable[[], None]) -> None:
        self._settings, self._folder, self._on_tick = settings, folder, on_tick
        self._spare = self._spawn()

    def take(self) -> Child:
        (connection, process), self._spare = self._spare, self._spawn()
        pid = _greeting(connection, self._on_tick)
        memory = psutil.Process(pid).memory_info().rss + self._settings["memory"]
        return Child(connection, pid, end=lambda: _end_group(process), memory=memory)

    def close(self) -> None:
        connection, process = self._spare
        connection.close()
        _end_group(process)

    def _spawn(self) -> tuple[socket.socket, subprocess.Popen[bytes]]:
        ours, theirs = socket.socketpair()
        return ours, _boot(self._settings, self._folder, theirs)


def _end_group(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()
