"""Lets a request wait for a verdict without holding a thread."""

import asyncio
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from grader.report import Report

News = asyncio.Future[Report | None]


class Waiters:
    def __init__(self) -> None:
        self.closed = False
        self._lock = threading.Lock()
        self._by_submission: dict[int, set[News]] = {}

    @contextmanager
    def watch(self, submission_id: int) -> Iterator[News]:
        """A future for the submission's report, or for None if the server stops first."""
        news: News = asyncio.get_running_loop().create_future()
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
            news.get_loop().call_soon_threadsafe(settle, news, report)

    def watched(self) -> list[int]:
        with self._lock:
            return list(self._by_submission)

    def close(self) -> None:
        self.closed = True
        for submission_id in self.watched():
            self.announce(submission_id, None)


def settle(news: News, report: Report | None) -> None:
    if not news.done():
        news.set_result(report)
