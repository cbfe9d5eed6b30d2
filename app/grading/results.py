"""Lets a request wait for a verdict without holding a thread."""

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
    def __init__(self) -> None:
        self.closed = False
        self._lock = threading.Lock()
        self._by_submission: dict[int, set[PendingResult]] = {}

    @contextmanager
    def watch(self, submission_id: int) -> Iterator[PendingResult]:
        """A future for the submission's report, or for None if the server stops first."""
        news: PendingResult = asyncio.get_running_loop().create_future()
        with self._lock:
            self._by_submission.setdefault(submission_id, set()).add(news)
        try:
            yield news
        finally:
            with self._lock:
                self._by_submission[submission_id].remove(news)
                if not self._by_submission[submission_id]:
                    del self._by_submission[submission_id]

    def announce(self, submission_id: int, report: Report | None) -> None:
        """May be called from any thread."""
        with self._lock:
            watching = list(self._by_submission.get(submission_id, ()))
        for news in watching:
            news.get_loop().call_soon_threadsafe(resolve_pending, news, report)

    def watched(self) -> list[int]:
        with self._lock:
            return list(self._by_submission)

    def close(self) -> None:
        self.closed = True
        for submission_id in self.watched():
            self.announce(submission_id, None)


def resolve_pending(news: PendingResult, report: Report | None) -> None:
    if not news.done():
        news.set_result(report)


INTERVAL_SECONDS = 0.03

FINISHED = select(gradings.c.submission_id, gradings.c.report).where(
    gradings.c.submission_id.in_(bindparam("watched", expanding=True)),
    gradings.c.current,
    gradings.c.status == "done",
)


class ResultPoller(threading.Thread):
    def __init__(self, waiters: Waiters, db: Database) -> None:
        super().__init__(name="lookout", daemon=True)
        self.waiters, self.db = waiters, db

    def run(self) -> None:
        while not self.waiters.closed:
            if watched := self.waiters.watched():
                with suppress(*UNAVAILABLE), self.db.read() as connection:
                    for number, report in connection.execute(FINISHED, {"watched": watched}):
                        self.waiters.announce(number, report)
            time.sleep(INTERVAL_SECONDS)
