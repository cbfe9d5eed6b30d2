"""Prometheus metrics for the queue, the waits and the verdicts.

They are read from the database at each scrape. So grading does no work for them, and they include
what workers on other machines have graded.
"""

import threading
from typing import get_args

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest
from sqlalchemy import Connection, func, select

from app.db import Database
from app.db.columns import now
from app.db.tables import gradings
from app.grading.queue import QUEUED, RUNNING
from app.grading.submit import BACKGROUND
from grader.report import Verdict

WAIT_BUCKETS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300)
IS_LIVE = gradings.c.priority < BACKGROUND
"""True if a learner is waiting for the grading, which is not so in a regrade or a retry."""
LAST_ID = select(func.coalesce(func.max(gradings.c.id), 0))


class GradingMetrics:
    """Counts the submissions that have been received since it was made."""

    def __init__(self, db: Database) -> None:
        self.db, self.registry = db, CollectorRegistry()
        self.queue = Gauge(
            "etude_gradings",
            "Gradings that are queued or running.",
            ["status", "kind"],
            registry=self.registry,
        )
        self.longest_wait = Gauge(
            "etude_longest_wait_seconds",
            "The age of the oldest submission whose learner is waiting for a verdict.",
            registry=self.registry,
        )
        self.waits = Histogram(
            "etude_verdict_wait_seconds",
            "The time from storing a submission to storing its verdict.",
            ["verdict"],
            buckets=WAIT_BUCKETS,
            registry=self.registry,
        )
        self.verdicts = Counter(
            "etude_verdicts", "Submissions' first verdicts.", ["verdict"], registry=self.registry
        )
        for verdict in get_args(Verdict):
            self.verdicts.labels(verdict)
            self.waits.labels(verdict)
        self._lock = threading.Lock()
        with db.read() as connection:
            self._last_id: int = connection.execute(LAST_ID).scalar_one()
        self._counted_up_to = self._last_id
        self._counted_above: set[int] = set()

    def render(self) -> bytes:
        """Returns the metrics in Prometheus's text format."""
        with self._lock, self.db.read() as connection:
            self._measure_queue(connection)
            self._count_new_verdicts(connection)
            return generate_latest(self.registry)

    def _measure_queue(self, connection: Connection) -> None:
        for status, has_status in ("queued", QUEUED), ("running", RUNNING):
            for kind, is_kind in ("submission", IS_LIVE), ("regrade", ~IS_LIVE):
                count = select(func.count()).where(has_status, is_kind)
                self.queue.labels(status, kind).set(connection.execute(count).scalar_one())
        oldest = connection.scalar(
            select(func.min(gradings.c.queued_at)).where(QUEUED | RUNNING, IS_LIVE)
        )
        self.longest_wait.set(max(0, (now() - oldest).total_seconds()) if oldest else 0)

    def _count_new_verdicts(self, connection: Connection) -> None:
        # PostgreSQL can commit ids out of order, so each range of ids is read by two scrapes.
        counted_up_to, self._last_id = self._last_id, connection.execute(LAST_ID).scalar_one()
        query = select(*gradings.c["id", "verdict", "queued_at", "finished_at"])
        for row in connection.execute(query.where(gradings.c.id > self._counted_up_to, IS_LIVE)):
            if row.finished_at is None:
                counted_up_to = min(counted_up_to, row.id - 1)
            elif row.id not in self._counted_above:
                self._counted_above.add(row.id)
                self.verdicts.labels(row.verdict).inc()
                seconds = (row.finished_at - row.queued_at).total_seconds()
                self.waits.labels(row.verdict).observe(max(0, seconds))
        self._counted_up_to = counted_up_to
        self._counted_above = {x for x in self._counted_above if x > counted_up_to}
