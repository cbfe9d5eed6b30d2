"""The process behind `etude worker`: a local pool that claims jobs from a shared database."""

import os
import socket
import threading
from collections.abc import Callable
from contextlib import suppress

from app.course.served import ServedCourses
from app.db import Database
from app.db.database import UNAVAILABLE
from app.grading.distributed.cluster import HEARTBEAT, record_heartbeat, remove_worker
from app.grading.distributed.remote import WAKE, create_celery
from app.grading.lease_monitor import LeaseMonitor
from app.grading.local.pool import LocalPool

DRAIN_SECONDS = 7


class CeleryWorker:
    """Runs a LocalPool, wakes it on each Celery message, and records a heartbeat."""

    def __init__(
        self, size: int, confined: bool, courses: ServedCourses, db: Database, broker_url: str
    ) -> None:
        self.name = f"{socket.gethostname()}-{os.getpid()}"
        self.courses, self.db, self.celery = courses, db, create_celery(broker_url)
        # No need to announce reports: each server polls for those that its requests wait for.
        self.pool = LocalPool(size, confined, courses, db, announce=lambda *_: None)
        self.lease_monitor = LeaseMonitor(courses, db, self.pool, is_server=False)

    def run(self, stop: threading.Event, on_ready: Callable[[], None]) -> None:
        try:
            self.pool.warm_up()
            self.pool.start()
            self.lease_monitor.start()
            threading.Thread(target=self.listen, name="broker", daemon=True).start()
            self.send_heartbeat()
            on_ready()
            while not stop.wait(HEARTBEAT.total_seconds()):
                self.send_heartbeat()
        finally:
            with suppress(*UNAVAILABLE), self.db.write() as connection:
                remove_worker(self.name, connection)
            self.pool.stop(DRAIN_SECONDS)
            self.lease_monitor.stop()

    def listen(self) -> None:
        def wake() -> None:
            self.pool.offer()

        self.celery.task(name=WAKE)(wake)
        options = {"without_gossip": True, "without_mingle": True, "without_heartbeat": True}
        self.celery.WorkController(
            pool="solo", concurrency=1, hostname=self.name, **options
        ).start()

    def send_heartbeat(self) -> None:
        with suppress(*UNAVAILABLE), self.db.write() as connection:
            # Check the version here too, so that a mismatch is logged before any job arrives.
            self.pool.versions.compare(connection)
            if self.pool.healthy():
                record_heartbeat(self.name, self.courses.all, self.db, connection)
