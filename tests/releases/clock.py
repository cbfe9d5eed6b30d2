"""Moves Etude's clock, so that a whole term can take place in the past."""

from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from unittest.mock import patch


class MovedClock:
    def __init__(self, start):
        self.offset = start - datetime.now(UTC)

    def now(self, zone):
        return datetime.now(zone) + self.offset

    def advance(self, **duration):
        self.offset += timedelta(**duration)


@contextmanager
def clock_at(start):
    """Yields a clock that runs on from `start`, and that Etude reads in place of the real one."""
    with patch("app.db.columns.datetime", MovedClock(start)) as clock:
        yield clock
