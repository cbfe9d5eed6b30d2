"""Exchanges messages with a process that may hang, send too much, use too much memory or die."""

import select
import socket
import sys
import time
from collections.abc import Callable

import psutil

from grader.sandbox.inside.channel import HEADER_BYTES, frame_message

TICK_SECONDS = 0.025
MAX_MESSAGE_BYTES = 16 << 20


class Stopped(BaseException):
    """The child cannot continue. A BaseException, so a check's `except Exception` ignores it."""


class TooSlow(Stopped):
    """The child used up its time budget."""


class OutOfMemory(Stopped):
    """The child exceeded its memory limit."""


class Died(Stopped):
    """The child exited, closed its socket or broke the protocol."""


class Child:
    """A process at the other end of a socket, with a time budget.

    Time counts while the process computes or sleeps, but not while it waits for a busy
    processor, so a heavily loaded machine does not cause TooSlow.

    `end` kills the process. `on_death` is called if the process ends unexpectedly. `memory` is a
    limit in bytes, for a process that the kernel does not limit.
    """

    def __init__(
        self,
        connection: socket.socket,
        pid: int,
        end: Callable[[], None],
        on_death: Callable[[], None] = lambda: None,
        memory: int | None = None,
    ) -> None:
        self.pid = pid
        self.on_tick: Callable[[], None] = lambda: None
        self.on_close: Callable[[], None] = lambda: None
        self._connection = connection
        self._end = end
        self._on_death = on_death
        self._memory_limit = memory
        self._received = bytearray()
        self._cpu = self._sleep_seconds = 0.0
        connection.setblocking(False)
        self._poll = select.poll()
        self._poll.register(connection)
        self.allow(60)

    @property
    def is_open(self) -> bool:
        return self._connection.fileno() >= 0

    @property
    def last_reading(self) -> tuple[float, float]:
        """What `cpu` and `spent` gave when either was last called. It needs no system call."""
        return self._cpu, self._cpu + self._sleep_seconds

    def allow(self, seconds: float) -> None:
        """Set the time budget to `seconds` more than the process has spent so far."""
        self._time_budget = self.spent() + seconds
        self._next_tick = time.monotonic() + TICK_SECONDS
        # A fallback for a process that is stuck in the kernel, or that hides its sleep.
        self._ticks_remaining = (60 + 20 * seconds) / TICK_SECONDS

    def cpu(self) -> float:
        """Return the seconds of processor time used, as the kernel reports them."""
        if not self.is_open:
            return self._cpu  # Its pid may now be another process's.
        try:
            if sys.platform == "linux":
                # The clock ID that clock_getcpuclockid returns. /proc is only accurate to 10 ms.
                self._cpu = time.clock_gettime(~self.pid << 3 | 2)
            else:
                self._cpu = sum(psutil.Process(self.pid).cpu_times()[:2])
        except (OSError, psutil.Error):
            pass  # The process has died. The next read from its socket will report that.
        return self._cpu

    def spent(self) -> float:
        """Return the seconds counted against the time budget: processor time plus sleep."""
        return self.cpu() + self._sleep_seconds

    def is_computing(self) -> bool:
        """True if the process is on a processor, or waiting for one."""
        try:
            return self.is_open and psutil.Process(self.pid).status() == psutil.STATUS_RUNNING
        except psutil.Error:
            return False  # The process has died. The next read from its socket will report that.

    def send(self, message: bytes) -> None:
        remaining = memoryview(frame_message(message))
        while remaining:
            try:
                remaining = remaining[self._connection.send(remaining) :]
            except BlockingIOError:
                self._wait(select.POLLOUT)
            except ConnectionError:
                raise self._handle_death() from None

    def receive(self, longest: int = MAX_MESSAGE_BYTES) -> bytes:
        self._read_until_buffered(HEADER_BYTES)
        end = HEADER_BYTES + int.from_bytes(self._received[:HEADER_BYTES])
        if end > HEADER_BYTES + longest:
            raise Died("it sent a message that is too large")
        self._read_until_buffered(end)
        message = bytes(self._received[HEADER_BYTES:end])
        del self._received[:end]
        return message

    def close(self) -> None:
        if self.is_open:
            self.cpu()
            self._connection.close()
            self._end()
            self.on_close()

    def _read_until_buffered(self, size: int) -> None:
        while len(self._received) < size:
            self._wait(select.POLLIN)
            try:
                chunk = self._connection.recv(1 << 16)
            except ConnectionError:
                chunk = b""
            if not chunk:
                raise self._handle_death()
            self._received += chunk

    def _handle_death(self) -> Died:
        self._on_death()
        return Died("its Python process ended")

    def _wait(self, event: int) -> None:
        self._poll.modify(self._connection, event)
        while True:
            ready = self._poll.poll(max(0.0, self._next_tick - time.monotonic()) * 1000)
            if not ready or time.monotonic() >= self._next_tick:
                self._tick(silent=not ready)
            if ready:
                return

    def _tick(self, silent: bool) -> None:
        self._next_tick = time.monotonic() + TICK_SECONDS
        self._ticks_remaining -= 1
        self.on_tick()
        try:
            process = psutil.Process(self.pid)
            if sys.platform == "linux" and process.status() == psutil.STATUS_RUNNING:
                self._ticks_remaining += 1  # It is computing, or waiting for a processor.
            if silent and self._is_asleep(process):
                self._sleep_seconds += TICK_SECONDS
            if self._memory_limit and process.memory_info().rss > self._memory_limit:
                raise OutOfMemory
        except psutil.Error:
            pass  # The process has died. The next read from its socket will report that.
        if self.spent() > self._time_budget or self._ticks_remaining < 0:
            raise TooSlow

    def _is_asleep(self, process: psutil.Process) -> bool:
        if sys.platform == "linux":
            return process.status() in (psutil.STATUS_SLEEPING, psutil.STATUS_STOPPED)
        # macOS reports every live process as running, so check whether its processor time grows.
        before = self._cpu
        return self.cpu() == before
