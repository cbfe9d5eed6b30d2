"""The Site: the database, course and services that exist for as long as the server runs."""

import hmac
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cached_property

from app.accounts.guests import expiring_guests
from app.authoring.watching import Watcher, watching
from app.course.model import Course
from app.course.served import ServedCourse
from app.db import Database, open_database
from app.grading.confinement import should_confine
from app.grading.repairs import RepairService
from app.grading.runs import RunPool
from app.grading.service import GradingService
from app.learning.renames import apply_renames
from app.settings import Settings
from app.web.rate_limits import RateLimiter


@dataclass(frozen=True)
class Site:
    settings: Settings
    confined: bool
    courses: ServedCourse
    db: Database
    grading: GradingService
    runs: RunPool
    repairs: RepairService
    rates: RateLimiter
    watcher: Watcher | None
    """None unless the server was started with --reload."""

    @cached_property
    def cookie_name(self) -> str:
        """The session cookie's name, unique to the installation because cookies ignore ports."""
        return "etude_" + hmac.digest(self.db.secret, b"cookie", "sha256").hex()[:8]


@contextmanager
def open_site(settings: Settings, course: Course, *, warm: bool = False) -> Iterator[Site]:
    """Opens the database and starts the services, and closes them all afterwards.

    With `warm`, the grading processes are started and tested first. Otherwise they start when they
    are first needed.
    """
    confined = should_confine(settings)
    courses = ServedCourse(course)
    with ExitStack() as stack:
        db = open_database(settings)
        stack.callback(db.close)
        apply_renames(course, db)
        stack.enter_context(expiring_guests(db))
        runs = RunPool(settings.workers, confined)
        stack.callback(runs.close)
        repairs = RepairService(max(1, settings.workers // 2), confined, db)
        stack.callback(repairs.close)
        grading = GradingService(settings, confined, courses, db)
        stack.callback(grading.stop)
        grading.start(warm)
        watch_edits = watching(courses, db, settings.data, confined)
        watcher = stack.enter_context(watch_edits) if settings.reload else None
        yield Site(
            settings,
            confined,
            courses,
            db,
            grading,
            runs,
            repairs,
            RateLimiter(settings.rate_limits),
            watcher,
        )
