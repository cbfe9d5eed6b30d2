"""Measures how long a request's code has run, and then leaves it only idle processor time.

A request starts in tier 0. Each time that it outlasts a tier, the client decides whether it may go
on in a later one. No tier changes a verdict: time limits do not count waiting for a processor.

Tier 1 is for code that runs unusually long for its exercise, but is still short of tier 2. It
starts again there, in another process, so that this one's loaded exercises stay free for new work.
"""

import os
import signal
import time
from bisect import bisect
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from grader.sandbox import Child

TIER_SECONDS = (0.25, 0.25, 1.0)
"""The time, computing or asleep, after which a request leaves each tier but the last."""
TIERS = range(len(TIER_SECONDS) + 1)
PACKAGES_FACTOR = 3
"""Code that imports packages gets this many times as long, as it does in the time limits."""
CHECK_SECONDS = 0.02
LOWEST_NICE = 19


class TierInterrupt(BaseException):
    """Abandons a request. A BaseException, so that a check's `except Exception` ignores it."""


class GaveWay(Exception):
    """The request was abandoned as it left its tier. Send it again in `tier`."""

    def __init__(self, tier: int) -> None:
        super().__init__(tier)
        self.tier = tier


class _TimedChild(NamedTuple):
    child: Child
    spent_before: float
    factor: float


class TierClock:
    """Follows one request at a time. `may_enter` asks the client for a place in a tier.

    `pause_if_asked` is called regularly while the request computes, once it has left tier 0.
    """

    def __init__(
        self, may_enter: Callable[[int], bool], pause_if_asked: Callable[[], None]
    ) -> None:
        self._may_enter, self._pause_if_asked = may_enter, pause_if_asked
        self._tier: int | None = None
        self._children: list[_TimedChild] = []
        self._unusual_after: float | None = None
        self._was_refused = False
        self._may_slow_down = True
        self._next_check = 0.0

    @property
    def seconds(self) -> float:
        """How long the latest request's code has run, by the measure of `TIER_SECONDS`."""
        return sum((x.child.spent() - x.spent_before) / x.factor for x in self._children)

    @contextmanager
    def timing(self, tier: int | None, unusual_after: float | None) -> Iterator[None]:
        """Times a request that starts in `tier`, unless that is None. Raises GaveWay."""
        self._tier, self._children, self._was_refused = tier, [], False
        self._unusual_after = unusual_after if tier == 0 else None
        self._may_slow_down = True
        try:
            yield
        except (TierInterrupt, Exception):
            if not self._was_refused:
                raise
        # Even if the request has finished: a check with a bare `except` may have spoilt its result.
        if self._was_refused and self._tier:
            for each in self._children:
                each.child.close()
            raise GaveWay(self._tier)

    def add_child(self, child: Child, packages: Collection[str]) -> None:
        if self._tier is not None:
            factor = PACKAGES_FACTOR if packages else 1
            self._children.append(_TimedChild(child, child.spent(), factor))
            self._lower_priority(child)

    def expect_long_run(self) -> None:
        """Keeps the request out of tier 1. Else this process would never finish filling a cache."""
        self._unusual_after = None

    def keep_full_speed(self) -> None:
        """Keeps the request's priority in every tier, and never pauses it."""
        self._may_slow_down = False

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Stops the request's children. No time limit is checked, or counts, until the end."""
        pids = [each.child.pid for each in self._children if each.child.is_open]
        _send_signal(pids, signal.SIGSTOP)
        try:
            yield
        finally:
            _send_signal(pids, signal.SIGCONT)

    def check(self) -> None:
        """Moves the request to the next tier if it is due. Raises TierInterrupt."""
        if self._was_refused:
            raise TierInterrupt
        if self._tier is None or time.monotonic() < self._next_check:
            return
        # A sleep would go on during a pause, and so escape its time limit.
        if self._is_slowed and any(each.child.is_computing() for each in self._children):
            self._pause_if_asked()
        self._next_check = time.monotonic() + CHECK_SECONDS
        seconds = self.seconds
        if (tier := bisect(TIER_SECONDS, seconds)) > self._tier:
            self._tier, self._unusual_after = tier, None
            self._was_refused = not self._may_enter(tier)
            for each in () if self._was_refused else self._children:
                self._lower_priority(each.child)
        elif self._unusual_after is not None and seconds > self._unusual_after:
            self._tier, self._was_refused = 1, True
        if self._was_refused:
            raise TierInterrupt

    @property
    def _is_slowed(self) -> bool:
        return bool(self._tier) and self._may_slow_down

    def _lower_priority(self, child: Child) -> None:
        if self._is_slowed and child.is_open:
            # If the child has died, the next read from its socket will report that.
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, child.pid, LOWEST_NICE)
                # With nice alone, Linux counts the processor as busy and crowds the other ones.
                if hasattr(os, "SCHED_IDLE"):
                    os.sched_setscheduler(child.pid, os.SCHED_IDLE, os.sched_param(0))


def _send_signal(pids: Collection[int], number: signal.Signals) -> None:
    for pid in pids:
        # If the child has died, the next read from its socket will report that.
        with suppress(OSError):
            os.kill(pid, number)
