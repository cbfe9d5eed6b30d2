"""Tracks the workers that share a database, and checks that they have the server's exercises."""

import hashlib
import logging
from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

from sqlalchemy import Connection, select

from app.course.model import Course, CourseKey
from app.course.served import ServedCourses
from app.db import Database
from app.db.columns import now
from app.db.tables import served_course, workers
from app.learning.course_keys import list_known_courses

log = logging.getLogger(__name__)

HEARTBEAT = timedelta(seconds=3)
MISSING_AFTER = 5 * HEARTBEAT


class WorkerStatus(NamedTuple):
    name: str
    courses: frozenset[CourseKey]
    """The server's courses for which the worker has the same exercises."""
    agrees: bool
    """True if that is all of them."""

    @property
    def takes_jobs(self) -> bool:
        return bool(self.courses)


def course_digest(course: Course) -> str:
    """Hashes the course's exercises. Lessons are left out, because workers do not use them."""
    digests = sorted(page.exercise.digest for page in course.exercises.values())
    return hashlib.sha256("".join(digests).encode()).hexdigest()


def publish_courses(courses: Sequence[Course], db: Database, connection: Connection) -> None:
    """Stores the digests of the server's courses, for workers to compare with their own."""
    rows = [{"course": x.key, "digest": course_digest(x)} for x in courses]
    insert = db.upsert(served_course)
    replace = {"digest": insert.excluded.digest}
    connection.execute(insert.on_conflict_do_update(index_elements=["course"], set_=replace), rows)
    is_served = served_course.c.course.in_([course.key for course in courses])
    connection.execute(served_course.delete().where(~is_served))


def published_digests(connection: Connection) -> dict[CourseKey, str]:
    return {CourseKey(key): digest for key, digest in connection.execute(select(served_course))}


class CourseVersions:
    """Finds this process's copy of each course that the server serves.

    On a shared database a copy is known by the digest of its exercises, so its id, its folder and
    its place among the courses do not matter.
    """

    def __init__(self, courses: ServedCourses, db: Database) -> None:
        self._courses, self._single_server = courses, db.is_sqlite
        self._copies: dict[CourseKey, Course] = {}
        self._warning = ""

    def find(self, key: CourseKey) -> Course | None:
        """Returns the last copy that matched, even if its files have been edited since."""
        return self._courses.with_key(key) if self._single_server else self._copies.get(key)

    def compare(self, connection: Connection) -> frozenset[CourseKey] | None:
        """Returns the served courses of which there is no copy here, and logs any change in that.

        Returns None if no server has started, so that no job may be taken.
        """
        if self._single_server:
            return frozenset()
        served = published_digests(connection)
        local = {course_digest(course): course for course in self._courses.all}
        self._copies |= {key: local[digest] for key, digest in served.items() if digest in local}
        outdated = frozenset(key for key, digest in served.items() if digest not in local)
        if not served:
            self._warn("Taking no jobs yet: no server has started on this database.")
        elif outdated:
            ids = list_known_courses(connection)
            names = ", ".join(f'"{ids.get(key, key)}"' for key in sorted(outdated))
            self._warn(
                f"Taking no jobs for {names}: the exercises here differ from the server's. "
                "Give this process the same files."
            )
        else:
            self._warn("")
        return outdated if served else None

    def _warn(self, warning: str) -> None:
        if warning != self._warning:
            log.warning("%s", warning or "Taking jobs: the server has the same exercises.")
        self._warning = warning


def record_heartbeat(
    name: str, courses: Sequence[Course], db: Database, connection: Connection
) -> None:
    row = {"digest": " ".join(map(course_digest, courses)), "seen_at": now()}
    insert = db.upsert(workers).values(name=name, **row)
    connection.execute(insert.on_conflict_do_update(index_elements=["name"], set_=row))


def remove_worker(name: str, connection: Connection) -> None:
    """Deletes the worker's heartbeat, and any other heartbeat that is more than a day old."""
    stale = workers.c.seen_at < now() - timedelta(days=1)
    connection.execute(workers.delete().where((workers.c.name == name) | stale))


def live_workers(connection: Connection) -> list[WorkerStatus]:
    served, found = published_digests(connection), []
    # A heartbeat far in the future is from before the clock was set back.
    is_recent = workers.c.seen_at.between(now() - MISSING_AFTER, now() + 4 * MISSING_AFTER)
    live = workers.select().where(is_recent).order_by("name")
    for row in connection.execute(live):
        keys = frozenset(key for key, digest in served.items() if digest in row.digest.split())
        found.append(WorkerStatus(row.name, keys, bool(keys) and len(keys) == len(served)))
    return found
