"""Starts children in one of two ways: forked and confined, or spawned without confinement."""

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
from grader.sandbox.inside.channel import HEADER_BYTES
from grader.sandbox.inside.server import FORK_CHILD, FORK_SELF_TEST, GET_FATAL_SIGNAL, KILL_CHILD

BOOT_SCRIPT = Path(__file__).parent / "inside" / "boot.py"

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
INHERITED_ENV_NAMES = ("LD_LIBRARY_PATH", "OPENBLAS_CORETYPE")
STARTUP_SECONDS = 300


class SandboxUnavailable(Exception):
    """This machine cannot confine a process."""


class SandboxLost(BaseException):
    """The fork server or a child was killed from outside, so the run gives no verdict."""


def unavailable() -> str | None:
    """Return the reason why this machine cannot confine a process, or None if it can."""
    if sys.platform != "linux":
        return "the sandbox needs Linux"
    from grader.sandbox.inside import landlock, seccomp

    if os.uname().machine not in seccomp.MACHINES or sys.maxsize < 2**32:
        return "the sandbox needs a 64-bit x86 or Arm processor"
    if not landlock.version():
        return "the sandbox needs Landlock (Linux 5.13 or later), which is off or missing here"
    return None


def _start_python(
    settings: dict[str, Any], folder: Path, remote_end: socket.socket
) -> subprocess.Popen[bytes]:
    flags = ["-S", "-s", "-P", "-X", "utf8"]
    with remote_end:
        return subprocess.Popen(
            [sys.executable, *flags, BOOT_SCRIPT, json.dumps(settings), str(remote_end.fileno())],
            env=DETERMINISTIC_ENV
            | {name: os.environ[name] for name in INHERITED_ENV_NAMES if name in os.environ},
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            pass_fds=[remote_end.fileno()],
            process_group=0,
        )


def _wait_until_ready(connection: socket.socket, on_tick: Callable[[], None]) -> int:
    """Wait for a new child to report that it is ready, and return its pid.

    The child sends this message before it runs any untrusted code, so the pid can be trusted.
    """
    connection.settimeout(1)
    text = ""
    # Preloading a package can take many seconds.
    for _ in range(STARTUP_SECONDS):
        try:
            text = connection.recv(256)[HEADER_BYTES:].decode()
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
    """The caller's handle on a fork server, which supplies confined children."""

    def __init__(self, settings: dict[str, Any], folder: Path, on_tick: Callable[[], None]) -> None:
        if reason := unavailable():
            raise SandboxUnavailable(reason)
        self._on_tick = on_tick
        self._control, remote_end = socket.socketpair(type=socket.SOCK_SEQPACKET)
        self._process = _start_python(settings, folder, remote_end)
        try:
            self._run_self_test()
        except BaseException:
            self.close()
            raise
        # Keep two ready, because a wrong submission needs two children in quick succession.
        self._spares = deque(self._fork(FORK_CHILD) for _ in range(2))

    def take(self) -> Child:
        return self._connect_child(
            self._spares.popleft() if self._spares else self._fork(FORK_CHILD)
        )

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        self._control.close()

    def _run_self_test(self) -> None:
        """Raise SandboxUnavailable unless a test child turns out to be properly confined."""
        with tempfile.NamedTemporaryFile(prefix="etude-canary-") as canary:
            try:
                connection = self._fork(FORK_SELF_TEST)
                pid = _wait_until_ready(connection, self._on_tick)
                child = Child(connection, pid, end=lambda: self._send_request(KILL_CHILD, pid))
                child.send(canary.name.encode())
                defects = json.loads(child.receive())
            except (SandboxLost, Stopped):
                raise SandboxUnavailable("the fork server did not start") from None
            child.close()
        if defects:
            raise SandboxUnavailable(f"a confined process {' and '.join(defects)}")

    def _fork(self, request: bytes) -> socket.socket:
        local_end, remote_end = socket.socketpair()
        with remote_end, suppress(OSError):
            # If the fork server has died, the first read from `local_end` will report that.
            socket.send_fds(self._control, [request], [remote_end.fileno()])
        return local_end

    def _send_request(self, request: bytes, pid: int) -> None:
        with suppress(OSError):
            self._control.send(b"%s %d" % (request, pid))

    def _connect_child(self, connection: socket.socket) -> Child:
        pid = _wait_until_ready(connection, self._on_tick)

        def end() -> None:
            self._send_request(KILL_CHILD, pid)
            if len(self._spares) < 2:
                self._spares.append(self._fork(FORK_CHILD))

        def on_death() -> None:
            # A child cannot send a signal, even to itself, so a SIGKILL came from outside.
            self._send_request(GET_FATAL_SIGNAL, pid)
            with suppress(OSError, ValueError):
                if int(self._control.recv(32)) != signal.SIGKILL:
                    return
            raise SandboxLost

        return Child(connection, pid, end, on_death)


class Spawner:
    """Starts a fresh, unconfined interpreter for each child. Also works outside Linux."""

    def __init__(self, settings: dict[str, Any], folder: Path, on_tick: Callable[[], None]) -> None:
        self._settings, self._folder, self._on_tick = settings, folder, on_tick
        self._spare = self._spawn()

    def take(self) -> Child:
        (connection, process), self._spare = self._spare, self._spawn()
        pid = _wait_until_ready(connection, self._on_tick)
        memory = psutil.Process(pid).memory_info().rss + self._settings["memory"]
        return Child(connection, pid, end=lambda: _kill_group(process), memory=memory)

    def close(self) -> None:
        connection, process = self._spare
        connection.close()
        _kill_group(process)

    def _spawn(self) -> tuple[socket.socket, subprocess.Popen[bytes]]:
        local_end, remote_end = socket.socketpair()
        return local_end, _start_python(self._settings, self._folder, remote_end)


def _kill_group(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()
