"""`etude worker`: a pool like a server's own, on a database that it shares."""

import os
import socket
import threading
from collections.abc import Callable
from contextlib import suppress

from app.course.model import Course
from app.course.served import ServedCourse
from app.db import Database
from app.db.database import UNAVAILABLE
from app.grading.cluster import HEARTBEAT, record_heartbeat, remove_worker
from app.grading.lease_monitor import LeaseMonitor
from app.grading.pool import LocalPool
from app.grading.remote import WAKE, create_celery

DRAIN_SECONDS = 7


class CeleryWorker:
    def __init__(
        self, size: int, confined: bool, course: Course, db: Database, broker_url: str
    ) -> None:
        self.name = f"{socket.gethostname()}-{os.getpid()}"
        self.course, self.db, self.celery = course, db, create_celery(broker_url)
        courses = ServedCourse(course)
        # Each server looks out for the verdicts that its own requests wait for.
        self.pool = LocalPool(size, confined, courses, db, announce=lambda *_: None)
        self.sweeper = LeaseMonitor(courses, db, self.pool, serving=False)

    def run(self, stop: threading.Event, on_ready: Callable[[], None]) -> None:
        try:
            self.pool.warm_up()
            self.pool.start()
            self.sweeper.start()
            threading.Thread(target=self.listen, name="broker", daemon=True).start()
            self.check_in()
            on_ready()
            while not stop.wait(HEARTBEAT.total_seconds()):
                self.check_in()
        finally:
            with suppress(*UNAVAILABLE), self.db.write() as connection:
                remove_worker(self.name, connection)
            self.pool.stop(DRAIN_SECONDS)
            self.sweeper.stop()

    def listen(self) -> None:
        def wake() -> None:
            self.pool.offer(1)

        self.celery.task(name=WAKE)(wake)
        alone = {"without_gossip": True, "without_mingle": True, "without_heartbeat": True}
        self.celery.WorkController(pool="solo", concurrency=1, hostname=self.name, **alone).start()

    def check_in(self) -> None:
        with suppress(*UNAVAILABLE), self.db.write() as connection:
            # Asked now too, so that the log says why it is idle before any job comes.
            self.pool.agreement.holds(self.course, connection)
            if self.pool.healthy():
                record_heartbeat(self.name, self.course, self.db, connection)
