"""Picks up what fell: expired leases, gradings never dispatched, and errors since mended."""

import logging
import threading
from contextlib import suppress
from datetime import datetime

from sqlalchemy import Connection, func, select

from app.course.model import Course
from app.course.served import ServedCourse
from app.db import Database
from app.db.columns import now
from app.db.database import UNAVAILABLE
from app.db.tables import gradings, submissions
from app.grading import queue
from app.grading.cluster import publish_course
from app.grading.dispatch import Dispatcher
from app.grading.submit import BACKGROUND
from app.learning.submissions import GRADED

log = logging.getLogger(__name__)

INTERVAL = queue.LEASE / 4


class LeaseMonitor:
    """A server's sweeper is `serving`: its course is the one to grade by. A worker's is not."""

    def __init__(
        self, courses: ServedCourse, db: Database, dispatcher: Dispatcher, serving: bool = True
    ) -> None:
        self.courses, self.db, self.dispatcher, self.serving = courses, db, dispatcher, serving
        self.swept_course: Course | None = None
        self.wake = threading.Event()
        self.stopped = False
        self.thread = threading.Thread(target=self.run, name="sweeper", daemon=True)
        courses.on_change(self.wake.set)

    def start(self) -> None:
        if self.db.is_sqlite:
            # One server uses a SQLite file, so these leases died with the last: no need to wait.
            with suppress(*UNAVAILABLE), self.db.write() as connection:
                release_leases(now() + queue.LEASE, connection)
        elif self.serving:
            # Before the first submission, which a worker must not grade by an earlier course.
            with self.db.write() as connection:
                publish_course(self.courses.current, self.db, connection)
        self.thread.start()

    def stop(self) -> None:
        self.stopped = True
        self.wake.set()
        if self.thread.is_alive():
            self.thread.join()

    def run(self) -> None:
        while not self.stopped:
            try:
                self.sweep()
            except UNAVAILABLE:
                log.warning("Grading is paused: the database is locked, full or out of reach.")
            except Exception:
                log.exception("A sweep failed.")
            self.wake.wait(INTERVAL.total_seconds())
            self.wake.clear()

    def sweep(self) -> None:
        course = self.courses.current
        with self.db.write() as connection:
            queue.renew(self.dispatcher.jobs(), connection)
            release_leases(now(), connection)
            if self.serving and course is not self.swept_course:
                publish_course(course, self.db, connection)
                requeue_errors(course, connection)
            waiting = connection.execute(select(func.count()).where(queue.QUEUED)).scalar_one()
        self.swept_course = course
        if waiting:
            self.dispatcher.offer(waiting)


def release_leases(ending_by: datetime, connection: Connection) -> None:
    expired = gradings.update().where(queue.RUNNING, gradings.c.lease_until <= ending_by)
    connection.execute(expired.values(status="queued"))


def requeue_errors(course: Course, connection: Connection) -> None:
    """Gives a new grading to each submission whose exercise has changed since its grader_error."""
    errors = (
        select(*gradings.c["id", "submission_id", "digest"], submissions.c.exercise)
        .select_from(GRADED)
        .where(gradings.c.verdict == "grader_error")
        .order_by(submissions.c.id)
        .with_for_update(of=gradings)
    )
    for row in connection.execute(errors).all():
        page = course.exercises.get(row.exercise)
        if page and page.exercise.digest != row.digest:
            connection.execute(gradings.update().filter_by(id=row.id).values(current=False))
            connection.execute(gradings.insert(), queue.new_grading(row.submission_id, BACKGROUND))
