"""Tracks the workers that share a database, and checks that they have the server's exercises."""

import hashlib
import logging
from datetime import timedelta
from typing import NamedTuple

from sqlalchemy import Connection, select

from app.course.model import Course
from app.db import Database
from app.db.columns import now
from app.db.tables import served_course, workers

log = logging.getLogger(__name__)

HEARTBEAT = timedelta(seconds=3)
MISSING_AFTER = 5 * HEARTBEAT


class WorkerStatus(NamedTuple):
    name: str
    agrees: bool
    """True if the worker has the same exercises as the server."""


def course_digest(course: Course) -> str:
    """Hashes the course's exercises. Lessons are left out, because workers do not use them."""
    digests = sorted(page.exercise.digest for page in course.exercises.values())
    return hashlib.sha256("".join(digests).encode()).hexdigest()


def publish_course(course: Course, db: Database, connection: Connection) -> None:
    """Stores the digest of the server's course, for workers to compare with their own."""
    row = {"digest": course_digest(course)}
    insert = db.upsert(served_course).values(id=1, **row)
    connection.execute(insert.on_conflict_do_update(index_elements=["id"], set_=row))


class CourseVersionCheck:
    """Checks that a worker has the server's exercises, and logs each change in the answer."""

    def __init__(self, db: Database) -> None:
        self._single_server = db.is_sqlite
        self._matched = True

    def matches(self, course: Course, connection: Connection) -> bool:
        if self._single_server:
            return True
        local, served = course_digest(course), connection.scalar(select(served_course.c.digest))
        matched, self._matched = self._matched, local == served
        if matched and served is None:
            log.warning("Taking no jobs yet: no server has started on this database.")
        elif matched and not self._matched:
            log.warning(
                "Taking no jobs: the exercises in %s (version %.8s) differ from the server's "
                "(%.8s). Restart this process with the server's course.",
                *(course.root, local, served),
            )
        elif self._matched and not matched:
            log.warning("Taking jobs: the server has the same exercises.")
        return bool(local == served)


def record_heartbeat(name: str, course: Course, db: Database, connection: Connection) -> None:
    row = {"digest": course_digest(course), "seen_at": now()}
    insert = db.upsert(workers).values(name=name, **row)
    connection.execute(insert.on_conflict_do_update(index_elements=["name"], set_=row))


def remove_worker(name: str, connection: Connection) -> None:
    """Deletes the worker's heartbeat, and any other heartbeat that is more than a day old."""
    stale = workers.c.seen_at < now() - timedelta(days=1)
    connection.execute(workers.delete().where((workers.c.name == name) | stale))


def live_workers(connection: Connection) -> list[WorkerStatus]:
    served = connection.scalar(select(served_course.c.digest))
    live = workers.select().where(workers.c.seen_at > now() - MISSING_AFTER).order_by("name")
    return [WorkerStatus(row.name, row.digest == served) for row in connection.execute(live)]
