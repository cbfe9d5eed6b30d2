"""Keeps servers and workers that share a database grading by one version of the course."""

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


def course_digest(course: Course) -> str:
    """Of the exercises alone: an edit to a lesson need not reach the workers."""
    digests = sorted(page.exercise.digest for page in course.exercises.values())
    return hashlib.sha256("".join(digests).encode()).hexdigest()


def publish_course(course: Course, db: Database, connection: Connection) -> None:
    row = {"digest": course_digest(course)}
    insert = db.upsert(served_course).values(id=1, **row)
    connection.execute(insert.on_conflict_do_update(index_elements=["id"], set_=row))


class CourseVersionCheck:
    """Whether a course is the one being served. It says so in the log when that changes."""

    def __init__(self, db: Database) -> None:
        self._alone = db.is_sqlite
        self._held = True

    def holds(self, course: Course, connection: Connection) -> bool:
        if self._alone:
            return True
        ours, served = course_digest(course), connection.scalar(select(served_course.c.digest))
        held, self._held = self._held, ours == served
        if held and served is None:
            log.warning("Taking no jobs yet: no server has started on this database.")
        elif held and not self._held:
            log.warning(
                "Taking no jobs: the exercises in %s (version %.8s) differ from the server's "
                "(%.8s). Start this process again on the same course.",
                *(course.root, ours, served),
            )
        elif self._held and not held:
            log.warning("Taking jobs: the server has the same exercises.")
        return bool(ours == served)


def record_heartbeat(name: str, course: Course, db: Database, connection: Connection) -> None:
    row = {"digest": course_digest(course), "seen_at": now()}
    insert = db.upsert(workers).values(name=name, **row)
    connection.execute(insert.on_conflict_do_update(index_elements=["name"], set_=row))


def remove_worker(name: str, connection: Connection) -> None:
    long_gone = workers.c.seen_at < now() - timedelta(days=1)
    connection.execute(workers.delete().where((workers.c.name == name) | long_gone))


def live_workers(connection: Connection) -> list[WorkerStatus]:
    served = connection.scalar(select(served_course.c.digest))
    live = workers.select().where(workers.c.seen_at > now() - MISSING_AFTER).order_by("name")
    return [WorkerStatus(row.name, row.digest == served) for row in connection.execute(live)]
