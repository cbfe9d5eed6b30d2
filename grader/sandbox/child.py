"""Conversation with a process that may hang, flood, swell or die at any moment."""

import select
import socket
import sys
import time
from collections.abc import Callable

import psutil

from grader.sandbox.inside.channel import HEADER, framed

TICK = 0.05
LONGEST_MESSAGE = 16 << 20


class Stopped(BaseException):
    """The child cannot go on. Not an Exception, so that no handler in a check swallows it."""


class TooSlow(Stopped):
    pass


class OutOfMemory(Stopped):
    pass


class Died(Stopped):
    """It ended, or broke off the conversation."""


class Child:
    """A process on the far end of a socket, and the time that it has been allowed.

    Time counts while the process computes or sleeps, but not while it waits for a busy
    processor, so a loaded machine does not make it too slow.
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
        self._connection = connection
        self._end = end
        self._on_death = on_death
        self._memory = memory
        self._received = bytearray()
        self._cpu = self._asleep = 0.0
        connection.setblocking(False)
        self._poll = select.poll()
        self._poll.register(connection)
        self.allow(60)

    def allow(self, seconds: float) -> None:
        """Sets how much more time it may spend."""
        now = time.monotonic()
        self._allowed = self.spent() + seconds
        self._next_tick = now + TICK
        self._give_up = now + 60 + 20 * seconds

    def cpu(self) -> float:
        """Seconds of processor time, as the kernel reports them."""
        try:
            if sys.platform == "linux":
                # The clock that clock_getcpuclockid names; /proc counts only in hundredths.
                self._cpu = time.clock_gettime(~self.pid << 3 | 2)
            else:
                self._cpu = sum(psutil.Process(self.pid).cpu_times()[:2])
        except (OSError, psutil.Error):
            pass  # It has died, which the socket is about to say.
        return self._cpu

    def spent(self) -> float:
        return self.cpu() + self._asleep

    def send(self, message: bytes) -> None:
        left = memoryview(framed(message))
        while left:
            try:
                left = left[self._connection.send(left) :]
            except BlockingIOError:
                self._wait(select.POLLOUT)
            except ConnectionError:
                raise self._death() from None

    def receive(self, longest: int = LONGEST_MESSAGE) -> bytes:
        self._fill(HEADER)
        end = HEADER + int.from_bytes(self._received[:HEADER])
        if end > HEADER + longest:
            raise Died("it sent more than can be accepted")
        self._fill(end)
        message = bytes(self._received[HEADER:end])
        del self._received[:end]
        return message

    def close(self) -> None:
        self._connection.close()
        self._end()

    def _fill(self, size: int) -> None:
        while len(self._received) < size:
            self._wait(select.POLLIN)
            try:
                more = self._connection.recv(1 << 16)
            except ConnectionError:
                more = b""
            if not more:
                raise self._death()
            self._received += more

    def _death(self) -> Died:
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
        self._next_tick = time.monotonic() + TICK
        self.on_tick()
        try:
            process = psutil.Process(self.pid)
            if silent and self._is_asleep(process):
                self._asleep += TICK
            if self._memory and process.memory_info().rss > self._memory:
                raise OutOfMemory
        except psutil.Error:
            pass  # As in `cpu`.
        if self.spent() > self._allowed or time.monotonic() > self._give_up:
            raise TooSlow

    def _is_asleep(self, process: psutil.Process) -> bool:
        if sys.platform == "linux":
            return process.status() in (psutil.STATUS_SLEEPING, psutil.STATUS_STOPPED)
        # macOS calls every live process running.
        before = self._cpu
        return self.cpu() == before
