"""Keeps the served course in step with its folder, for `etude serve --reload`."""

import logging
import secrets
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from watchfiles import Change, watch

from app.authoring.exercises import EditedExercises
from app.authoring.formulas import Katex
from app.course import CourseReader
from app.course.folder import is_hidden
from app.course.model import CourseProblem
from app.course.served import ServedCourse
from app.course.settings import FILE
from app.db import Database
from app.db.database import UNAVAILABLE
from app.learning.renames import apply_renames
from grader.process.client import GradingProcess

log = logging.getLogger(__name__)

QUIET_MS = 30
"""A save is often several writes. It is over when the folder has been still for this long."""


class Watcher:
    def __init__(self, courses: ServedCourse, db: Database) -> None:
        self.courses, self.db = courses, db
        self.root = courses.current.root
        self.version = secrets.token_hex(8)
        """Changes whenever the course does, and from one server to the next."""
        self.exercises = EditedExercises(courses)
        self._read_faults: set[CourseProblem] = set()
        self._reader = CourseReader(self.root)

    @property
    def faults(self) -> list[CourseProblem]:
        return sorted(self._read_faults | self.exercises.faults)

    def follow(self, data: Path, stop: threading.Event) -> None:
        try:
            katex = Katex()
            for _ in _saves(self.root, data, stop):
                try:
                    self._refresh(katex)
                except UNAVAILABLE:
                    self._report(
                        [CourseProblem(FILE, 1, "the database is busy; save again to retry")]
                    )
        except Exception as error:
            # An author who is not told would go on saving, and wonder why nothing changes.
            log.exception("The course is no longer watched")
            self._report(
                [CourseProblem(".", 1, f"edits are no longer shown ({error}); restart Etude")]
            )

    def _refresh(self, katex: Katex) -> None:
        reading = self._reader.read()
        if reading.fit_to_serve and reading.course != self.courses.current:
            apply_renames(reading.course, self.db)
            self.courses.replace(reading.course)
            self.version = secrets.token_hex(8)
        self._report([*reading.faults, *katex.faults(reading.formulas)])

    def _report(self, faults: Sequence[CourseProblem]) -> None:
        for fault in sorted(set(faults) - self._read_faults):
            log.warning("%s", fault)
        self._read_faults = set(faults)


def _saves(root: Path, data: Path, stop: threading.Event) -> Iterator[None]:
    """Yields after each save; and once at first, for any made before the watch began."""

    def matters(_: Change, name: str) -> bool:
        path = Path(name)
        if path.is_relative_to(data) and not root.is_relative_to(data):
            return False
        return not any(map(is_hidden, path.parts[len(root.parts) :]))

    changes = watch(
        root,
        watch_filter=matters,
        step=QUIET_MS,
        stop_event=stop,
        rust_timeout=100,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    )
    for turn, changed in enumerate(changes):
        if changed or turn == 0:
            yield


@contextmanager
def watching(courses: ServedCourse, db: Database, data: Path, confined: bool) -> Iterator[Watcher]:
    """Follows edits in the background. `data` is ignored: the database is often in the course."""
    watcher, stop = Watcher(courses, db), threading.Event()
    process = GradingProcess(confined)
    threads = (
        threading.Thread(target=watcher.follow, args=(data.resolve(), stop), name="reload"),
        threading.Thread(target=watcher.exercises.follow, args=(process, stop), name="verify"),
    )
    # Closed twice: first to break into a slow check, then in case another had just begun.
    with process:
        for thread in threads:
            thread.start()
        try:
            yield watcher
        finally:
            stop.set()
            process.close()
            for thread in threads:
                thread.join()
