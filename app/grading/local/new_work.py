"""Tells code that has run long when to pause, because new code is running.

A low priority is not enough. Linux leaves such a process running on one processor while others
queue for the next, which makes every verdict about half as slow again.
"""

import threading
import time

MAX_PAUSE_SECONDS = 3.0
"""When new work has had no break for this long, as in a regrade, long code stops pausing for it."""


class NewWork:
    """Counts the jobs that are in tier 0."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._count = 0
        self._pause_until = 0.0

    def begin(self) -> None:
        with self._changed:
            if not self._count:
                self._pause_until = time.monotonic() + MAX_PAUSE_SECONDS
            self._count += 1

    def end(self) -> None:
        with self._changed:
            self._count -= 1
            if not self._count:
                self._changed.notify_all()

    def should_pause(self) -> bool:
        return self._count > 0 and time.monotonic() < self._pause_until

    def wait(self) -> None:
        """Returns at the next break in new work, or when the pause has reached its limit."""
        with self._changed:
            if self._count:
                self._changed.wait(self._pause_until - time.monotonic())


NEW_WORK = NewWork()
"""One for all pools that have tiers, since they share the machine's processors."""
