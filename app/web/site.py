"""The Site: the database, courses and services that exist for as long as the server runs."""

import hmac
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import TYPE_CHECKING

from app.accounts.guests import expiring_guests
from app.authoring.updates import CourseUpdater, updating
from app.authoring.watching import Watcher, watching
from app.course.model import Course, CourseKey
from app.course.served import ServedCourses
from app.db import Database, open_database
from app.grading.confinement import should_confine
from app.grading.monitoring.metrics import GradingMetrics
from app.grading.monitoring.storage_probe import StorageProbe
from app.grading.repairs import RepairService
from app.grading.runs import RunPool
from app.grading.service import GradingService
from app.learning.course_keys import register_courses
from app.learning.renames import apply_renames
from app.learning.search.index import CourseSearch
from app.lti.service import LtiService
from app.settings import Settings
from app.teaching.assignments.course_edits import follow_course
from app.teaching.exams.collector import DraftCollector
from app.web.rate_limits import RateLimiter

if TYPE_CHECKING:
    from app.accounts.oidc.provider import Provider


@dataclass(frozen=True)
class Site:
    settings: Settings
    confined: bool
    courses: ServedCourses
    db: Database
    grading: GradingService
    runs: RunPool
    repairs: RepairService
    lti: LtiService
    exams: DraftCollector
    rates: RateLimiter
    watchers: Mapping[CourseKey, Watcher]
    """Empty unless the server was started with --reload."""
    updaters: Sequence[CourseUpdater]
    storage_probe: StorageProbe
    metrics: GradingMetrics | None
    """None unless the settings have a metrics token."""
    search: CourseSearch = field(default_factory=CourseSearch)

    @cached_property
    def cookie_name(self) -> str:
        """The session cookie's name, unique to the installation because cookies ignore ports."""
        return "etude_" + hmac.digest(self.db.secret, b"cookie", "sha256").hex()[:8]

    @cached_property
    def provider(self) -> "Provider":
        """The OpenID Connect provider. Authlib is imported here, at the first single sign-on."""
        from app.accounts.oidc.provider import Provider

        return Provider(self.settings)


@contextmanager
def open_site(
    settings: Settings, loaded: Sequence[Course], *, warm: bool = False, update: bool = False
) -> Iterator[Site]:
    """Opens the database and starts the services, and closes them all afterwards.

    With `warm`, the grading processes are started and tested first. Otherwise they start when they
    are first needed. With `update`, edits to the courses' folders are taken up.
    """
    confined = should_confine(settings)
    with ExitStack() as stack:
        db = open_database(settings, checkpoints=True)
        stack.callback(db.close)
        courses = ServedCourses(register_courses(loaded, db), partial(follow_course, db=db))
        for course in courses.all:
            apply_renames(course, db)
            follow_course(course, db)
        stack.enter_context(expiring_guests(db))
        runs = RunPool(settings.workers, confined)
        stack.callback(runs.close)
        repairs = RepairService(max(1, settings.workers // 2), confined, db)
        stack.callback(repairs.close)
        grading = GradingService(settings, confined, courses, db)
        stack.callback(grading.stop)
        grading.start(warm)
        exams = DraftCollector(courses, db, grading.dispatcher)
        stack.callback(exams.stop)
        exams.start()
        lti = LtiService(courses, db)
        stack.callback(lti.stop)
        lti.start()
        watchers = {
            course.key: stack.enter_context(
                watching(folder, course, courses, db, settings.data, confined)
            )
            for folder, course in zip(settings.course, courses.all, strict=True)
            if settings.reload
        }
        updaters = stack.enter_context(updating(settings.course, courses, db)) if update else []
        yield Site(
            settings,
            confined,
            courses,
            db,
            grading,
            runs,
            repairs,
            lti,
            exams,
            RateLimiter(settings.rate_limits),
            watchers,
            updaters,
            StorageProbe(db),
            GradingMetrics(db) if settings.metrics_token else None,
        )
