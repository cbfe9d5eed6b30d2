"""Lets a request wait for a verdict without holding a thread.

Local workers announce each report to `Waiters`. On a shared database another process may store the
report, so `ResultPoller` also polls for the reports that requests are waiting for.
"""

import asyncio
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from sqlalchemy import bindparam, select

from app.db import Database
from app.db.database import UNAVAILABLE
from app.db.tables import gradings
from grader.report import Report

PendingResult = asyncio.Future[Report | None]


class Waiters:
    """The requests that are waiting for a report, by submission id."""

    def __init__(self) -> None:
        self.closed = False
        self._lock = threading.Lock()
        self._by_submission: dict[int, set[PendingResult]] = {}

    @contextmanager
    def watch(self, submission_id: int) -> Iterator[PendingResult]:
        """Yields a future that gets the submission's report, or None if the server stops first."""
        pending: PendingResult = asyncio.get_running_loop().create_future()
        with self._lock:
            self._by_submission.setdefault(submission_id, set()).add(pending)
        try:
            yield pending
        finally:
            with self._lock:
                self._by_submission[submission_id].remove(pending)
                if not self._by_submission[submission_id]:
                    del self._by_submission[submission_id]

    def announce(self, submission_id: int, report: Report | None) -> None:
        """Passes the report to each request that is waiting for it. Safe in any thread."""
        with self._lock:
            futures = list(self._by_submission.get(submission_id, ()))
        for pending in futures:
            pending.get_loop().call_soon_threadsafe(resolve_pending, pending, report)

    def watched(self) -> list[int]:
        with self._lock:
            return list(self._by_submission)

    def close(self) -> None:
        self.closed = True
        for submission_id in self.watched():
            self.announce(submission_id, None)


def resolve_pending(pending: PendingResult, report: Report | None) -> None:
    if not pending.done():
        pending.set_result(report)


POLL_SECONDS = 0.03

FINISHED = select(gradings.c.submission_id, gradings.c.report).where(
    gradings.c.submission_id.in_(bindparam("watched", expanding=True)),
    gradings.c.current,
    gradings.c.status == "done",
)


class ResultPoller(threading.Thread):
    """Polls the database for watched submissions that are done, and announces their reports."""

    def __init__(self, waiters: Waiters, db: Database) -> None:
        super().__init__(name="result-poller", daemon=True)
        self.waiters, self.db = waiters, db

    def run(self) -> None:
        while not self.waiters.closed:
            if watched := self.waiters.watched():
                with suppress(*UNAVAILABLE), self.db.read() as connection:
                    for submission_id, report in connection.execute(FINISHED, {"watched": watched}):
                        self.waiters.announce(submission_id, report)
            time.sleep(POLL_SECONDS)
