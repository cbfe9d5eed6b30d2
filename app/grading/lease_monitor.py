"""A background thread that keeps the queue moving after failures.

It renews this process's leases, requeues gradings whose lease has expired, wakes workers for
gradings that they were never told about, and retries grader errors.
"""

import logging
import threading
from contextlib import suppress
from datetime import datetime

from sqlalchemy import Connection, select

from app.course.model import Course, CourseKey
from app.course.served import ServedCourses
from app.db import Database
from app.db.columns import now
from app.db.database import UNAVAILABLE
from app.db.tables import gradings
from app.grading import queue
from app.grading.dispatch import Dispatcher
from app.grading.distributed.cluster import publish_courses
from app.grading.retries import find_retries, retry

log = logging.getLogger(__name__)

INTERVAL = queue.LEASE / 4
LONGEST_LEASE = 3 * queue.LEASE
"""A lease with more time left than this was taken before the clock was set back."""


class LeaseMonitor:
    """Checks the queue at intervals, and whenever a course changes.

    With `is_server`, it also publishes the courses' digests and retries grader errors. A worker's
    monitor does neither, because the server's course decides how submissions are graded.
    """

    def __init__(
        self, courses: ServedCourses, db: Database, dispatcher: Dispatcher, is_server: bool = True
    ) -> None:
        self.courses, self.db, self.dispatcher, self.is_server = courses, db, dispatcher, is_server
        self.last_courses: dict[CourseKey, Course] = {}
        self.wake = threading.Event()
        self.stopped = False
        self.thread = threading.Thread(target=self.run, name="lease-monitor", daemon=True)
        courses.on_change(self.wake.set)

    def start(self) -> None:
        if self.db.is_sqlite:
            # Only one server can use a SQLite file, so any lease is left from an earlier run.
            with suppress(*UNAVAILABLE), self.db.write() as connection:
                release_leases(now() + LONGEST_LEASE, connection)
        elif self.is_server:
            # Publish before the first submission, so that no worker grades it by an older course.
            with self.db.write() as connection:
                publish_courses(self.courses.all, self.db, connection)
        self.thread.start()

    def stop(self) -> None:
        self.stopped = True
        self.wake.set()
        if self.thread.is_alive():
            self.thread.join()

    def run(self) -> None:
        while not self.stopped:
            try:
                self.check_queue()
            except UNAVAILABLE:
                log.warning("Grading is paused: the database is locked, full or unreachable.")
            except Exception:
                log.exception("Checking the grading queue failed.")
            self.wake.wait(INTERVAL.total_seconds())
            self.wake.clear()

    def check_queue(self) -> None:
        courses = self.courses.all
        changed = {x.key for x in courses if x is not self.last_courses.get(x.key)}
        with self.db.write() as connection:
            queue.renew(self.dispatcher.jobs(), connection)
            release_leases(now(), connection)
            if self.is_server and changed:
                publish_courses(courses, self.db, connection)
        for course in courses if self.is_server else ():
            with self.db.read() as connection:
                failed = find_retries(course, course.key in changed, connection)
            retry(failed, self.db)
        self.last_courses = {course.key: course for course in courses}
        with self.db.read() as connection:
            tiers = connection.scalars(select(gradings.c.tier).where(queue.QUEUED).distinct()).all()
        if tiers:
            self.dispatcher.offer(tiers)


def release_leases(expiring_by: datetime, connection: Connection) -> None:
    """Requeues each running grading whose lease expires by `expiring_by`, or impossibly late."""
    until = gradings.c.lease_until
    is_over = (until <= expiring_by) | (until > now() + LONGEST_LEASE)
    connection.execute(gradings.update().where(queue.RUNNING, is_over).values(status="queued"))
