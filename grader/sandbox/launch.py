"""Starts children in one of two ways: forked and confined, or spawned without confinement."""

import json
import os
import select
import signal
import socket
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from grader.sandbox import quota
from grader.sandbox.child import Child, Stopped
from grader.sandbox.inside.channel import HEADER_BYTES
from grader.sandbox.inside.server import (
    FORK_CHILD,
    FORK_SELF_TEST,
    GET_FATAL_SIGNAL,
    KILL_AND_CONFIRM,
    KILL_CHILD,
)
from grader.sandbox.scratch import ScratchFolder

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
MAX_SPARES = 4


class SandboxUnavailable(Exception):
    """This machine cannot confine a process."""


class SandboxLost(BaseException):
    """The fork server or a child was killed from outside, so the run gives no verdict."""


class ScratchUnavailable(SandboxLost):
    """The temporary folder cannot be written to, usually because its disk is full."""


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


def start_python(
    settings: dict[str, Any], folder: str | Path, remote_end: socket.socket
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


def _next_message(
    connection: socket.socket, heartbeat: Callable[[], None]
) -> tuple[bytes, list[int]]:
    """Wait for a trusted process's message and any descriptor in it. Empty if none comes."""
    poller = select.poll()
    poller.register(connection, select.POLLIN)
    # Preloading a package can take many seconds, and so can ending a child that has a low priority.
    for _ in range(STARTUP_SECONDS):
        if poller.poll(1000):
            with suppress(ConnectionError):
                return socket.recv_fds(connection, 256, 1)[:2]
            break
        heartbeat()
    return b"", []


def _wait_until_ready(connection: socket.socket, heartbeat: Callable[[], None]) -> int:
    """Wait for a new child to report that it is ready, and return its pid.

    The child sends this message before it runs any untrusted code, so the pid can be trusted.
    """
    text = _next_message(connection, heartbeat)[0][HEADER_BYTES:].decode()
    if text.isdigit():
        return int(text)
    connection.close()
    if text:
        raise SandboxUnavailable(f"a process could not confine itself ({text})")
    raise SandboxLost


class ForkServer:
    """The caller's handle on a fork server, which supplies confined children.

    A child is confined to its folder as it is forked, so each spare belongs to one folder.
    With `preloaders`, the fork server is forked from a preloader, and is not this process's child.
    """

    def __init__(
        self,
        settings: dict[str, Any],
        folder: ScratchFolder,
        heartbeat: Callable[[], None],
        preloaders: socket.socket | None,
        spares_per_folder: int,
    ) -> None:
        if reason := unavailable():
            raise SandboxUnavailable(reason)
        self._heartbeat, self._spares_per_folder = heartbeat, spares_per_folder
        self._control, remote_end = socket.socketpair(type=socket.SOCK_SEQPACKET)
        self._process: subprocess.Popen[bytes] | None = None
        own_settings = {"root": str(folder.path.parent), "nice": os.nice(0)}
        if preloaders:
            request = f"{json.dumps(settings, sort_keys=True)}\n{json.dumps(own_settings)}"
            with remote_end:
                socket.send_fds(preloaders, [request.encode()], [remote_end.fileno()])
        else:
            self._process = start_python(settings | own_settings, folder.path.parent, remote_end)
        try:
            self._start_quota_monitor(settings)
            self._run_self_test(folder)
        except BaseException:
            self.close()
            raise
        self._spares: list[tuple[ScratchFolder, socket.socket]] = []
        self._used_folder: ScratchFolder | None = None
        self._add_spares(folder)

    def take(self, folder: ScratchFolder) -> Child:
        self.replace_used()
        for spare in self._spares:
            if spare[0] is folder:
                self._spares.remove(spare)
                return self._connect_child(spare[1], folder)
        return self._connect_child(self._fork(FORK_CHILD, folder), folder)

    def replace_used(self) -> None:
        folder, self._used_folder = self._used_folder, None
        if folder:
            self._add_spares(folder)

    def drop_spares(self, keep: int = 0) -> None:
        self._used_folder = None
        while len(self._spares) > keep:
            # If the fork server has died, the next `take` will report that.
            with self._spares.pop(0)[1] as oldest, suppress(SandboxLost):
                self._send_request(KILL_CHILD, _wait_until_ready(oldest, self._heartbeat))

    def close(self) -> None:
        # The fork server exits when this closes, and its children are then killed.
        self._control.close()
        if self._process:
            self._process.kill()
            self._process.wait()

    def _start_quota_monitor(self, settings: dict[str, Any]) -> None:
        pid, listeners = _next_message(self._control, self._heartbeat)
        for listener in listeners:
            limits = settings["scratch_bytes"], settings["scratch_entries"]
            quota.QuotaMonitor(listener, int(pid), *limits)

    def _run_self_test(self, folder: ScratchFolder) -> None:
        """Raise SandboxUnavailable unless a test child turns out to be properly confined."""
        with tempfile.NamedTemporaryFile(prefix="canary-", dir=folder.path.parent) as canary:
            try:
                connection = self._fork(FORK_SELF_TEST, folder)
                pid = _wait_until_ready(connection, self._heartbeat)
                child = Child(connection, pid, end=lambda: self._send_request(KILL_CHILD, pid))
                child.send(canary.name.encode())
                defects = json.loads(child.receive())
            except (SandboxLost, Stopped):
                raise SandboxUnavailable("the fork server did not start") from None
            child.close()
        if defects:
            raise SandboxUnavailable(f"a confined process {' and '.join(defects)}")

    def _fork(self, request: bytes, folder: ScratchFolder) -> socket.socket:
        local_end, remote_end = socket.socketpair()
        message = b"%s %s" % (request, folder.path.name.encode())
        with remote_end, suppress(OSError):
            # If the fork server has died, the first read from `local_end` will report that.
            socket.send_fds(self._control, [message], [remote_end.fileno()])
        return local_end

    def _send_request(self, request: bytes, pid: int) -> None:
        with suppress(OSError):
            self._control.send(b"%s %d" % (request, pid))

    def _add_spares(self, folder: ScratchFolder) -> None:
        while sum(its_folder is folder for its_folder, _ in self._spares) < self._spares_per_folder:
            self._spares.append((folder, self._fork(FORK_CHILD, folder)))
        self.drop_spares(keep=MAX_SPARES)

    def _connect_child(self, connection: socket.socket, folder: ScratchFolder) -> Child:
        pid = _wait_until_ready(connection, self._heartbeat)
        quota.allow_changes(pid, folder)

        def end() -> None:
            quota.refuse_changes(pid)
            if folder.touched:
                # A call that was approved may still be running, and must not outlast the reset.
                self._send_request(KILL_AND_CONFIRM, pid)
                _next_message(self._control, self._heartbeat)
            else:
                self._send_request(KILL_CHILD, pid)
            # Not replaced yet, since a fork would compete with the delivery of the result.
            self.replace_used()
            self._used_folder = folder

        def on_death() -> None:
            if folder.disk_full:
                raise ScratchUnavailable(f"the disk that holds {folder.path} is full")
            # A child cannot send a signal, even to itself, so a SIGKILL came from outside.
            self._send_request(GET_FATAL_SIGNAL, pid)
            with suppress(ValueError):
                if int(_next_message(self._control, self._heartbeat)[0]) != signal.SIGKILL:
                    return
            raise SandboxLost

        return Child(connection, pid, end, on_death)


class Spawner:
    """Starts a fresh, unconfined interpreter for each child. Also works outside Linux."""

    def __init__(
        self, settings: dict[str, Any], folder: ScratchFolder, heartbeat: Callable[[], None]
    ) -> None:
        self._settings, self._heartbeat = settings, heartbeat
        self._spare_folder, self._spare = folder, self._spawn(folder)

    def take(self, folder: ScratchFolder) -> Child:
        connection, process = self._spawn(folder)
        if folder is self._spare_folder:
            (connection, process), self._spare = self._spare, (connection, process)
        pid = _wait_until_ready(connection, self._heartbeat)
        memory = psutil.Process(pid).memory_info().rss + self._settings["memory"]
        folder.touched = True  # Nothing reports whether it really is.
        return Child(connection, pid, end=lambda: _kill_group(process), memory=memory)

    def close(self) -> None:
        connection, process = self._spare
        connection.close()
        _kill_group(process)

    def _spawn(self, folder: ScratchFolder) -> tuple[socket.socket, subprocess.Popen[bytes]]:
        local_end, remote_end = socket.socketpair()
        # As much as Linux gives by default. macOS gives too little for calls that are sent ahead.
        local_end.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 200 << 10)
        return local_end, start_python(self._settings, folder.path, remote_end)


def _kill_group(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()
