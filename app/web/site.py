"""Everything that lives as long as the server does."""

import hmac
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cached_property

from app.authoring.watching import Watcher, watching
from app.course.model import Course
from app.course.served import ServedCourse
from app.db import Database, open_database
from app.grading.confinement import should_confine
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
    rates: RateLimiter
    watcher: Watcher | None
    """Only under --reload."""

    @cached_property
    def cookie_name(self) -> str:
        """Cookies ignore ports, so two installations on one host must not share a name."""
        return "etude_" + hmac.digest(self.db.secret, b"cookie", "sha256").hex()[:8]


@contextmanager
def open_site(settings: Settings, course: Course, *, warm: bool = False) -> Iterator[Site]:
    """If `warm`, grading is proved to work first. Otherwise its processes start when needed."""
    confined = should_confine(settings)
    courses = ServedCourse(course)
    with ExitStack() as stack:
        db = open_database(settings)
        stack.callback(db.close)
        apply_renames(course, db)
        runs = RunPool(settings.workers, confined)
        stack.callback(runs.close)
        grading = GradingService(settings, confined, courses, db)
        stack.callback(grading.stop)
        grading.start(warm)
        edits = watching(courses, db, settings.data, confined)
        watcher = stack.enter_context(edits) if settings.reload else None
        yield Site(
            settings,
            confined,
            courses,
            db,
            grading,
            runs,
            RateLimiter(settings.rate_limits),
            watcher,
        )
