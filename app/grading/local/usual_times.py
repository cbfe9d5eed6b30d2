"""Learns how long each exercise's submissions run, so that an endless loop stands out early."""

from collections import defaultdict, deque

RECENT, MIN_RECENT = 30, 10
FACTOR = 2
MIN_SECONDS = 0.03


class UsualTimes:
    """The times of the latest submissions to each version of an exercise."""

    def __init__(self) -> None:
        self._recent: dict[str, deque[float]] = defaultdict(lambda: deque(maxlen=RECENT))

    def add(self, digest: str, seconds: float) -> None:
        self._recent[digest].append(seconds)

    def unusual_after(self, digest: str) -> float | None:
        """Returns twice the time in which nine in ten have finished. None if too few have."""
        times = sorted(self._recent[digest])
        if len(times) < MIN_RECENT:
            return None
        return max(MIN_SECONDS, FACTOR * times[len(times) * 9 // 10 - 1])
