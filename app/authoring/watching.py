"""Keeps the served course in step with its folder, for `etude serve --reload`."""

import logging
import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from watchfiles import Change, DefaultFilter, watch

from app.authoring.formulas import Katex
from app.course import CourseReader
from app.course.model import Fault
from app.db import Database
from app.learning.holder import CourseHolder
from app.learning.renames import apply_renames

log = logging.getLogger(__name__)

QUIET_MS = 30
"""A save is often several writes. It is over when the folder has been still for this long."""


class Watcher:
    def __init__(self, courses: CourseHolder, db: Database) -> None:
        self.courses, self.db = courses, db
        self.root = courses.current.root
        self.version = secrets.token_hex(8)
        """Changes whenever the course does, and from one server to the next."""
        self.faults: tuple[Fault, ...] = ()
        self._reader = CourseReader(self.root)

    def follow(self, data: Path, stop: threading.Event) -> None:
        ordinary = DefaultFilter(ignore_dirs=[])
        ignored = {".git", ".venv", "__pycache__", "node_modules"}

        def matters(change: Change, name: str) -> bool:
            path = Path(name)
            if path.is_relative_to(data) and not self.root.is_relative_to(data):
                return False
            return ignored.isdisjoint(path.parts[len(self.root.parts) :]) and ordinary(change, name)

        saves = watch(
            self.root,
            watch_filter=matters,
            step=QUIET_MS,
            stop_event=stop,
            rust_timeout=100,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        )
        katex = Katex()
        # The first turn catches whatever was saved between loading and the start of the watch.
        for turn, changes in enumerate(saves):
            if changes or turn == 0:
                try:
                    self._refresh(katex)
                except Exception as error:
                    log.exception("The course could not be reloaded")
                    self.faults = (Fault(".", 1, f"not reloaded ({error}); save again to retry"),)

    def _refresh(self, katex: Katex) -> None:
        reading = self._reader.read()
        if reading.fit_to_serve and reading.course != self.courses.current:
            apply_renames(reading.course, self.db)
            self.courses.replace(reading.course)
            self.version = secrets.token_hex(8)
        faults = tuple(sorted((*reading.faults, *katex.faults(reading.formulas))))
        for fault in sorted(set(faults) - set(self.faults)):
            log.warning("%s", fault)
        self.faults = faults


@contextmanager
def watching(courses: CourseHolder, db: Database, data: Path) -> Iterator[Watcher]:
    """Follows edits in the background. `data` is ignored: the database is often in the course."""
    watcher, stop = Watcher(courses, db), threading.Event()
    thread = threading.Thread(target=watcher.follow, args=(data.resolve(), stop), name="reload")
    thread.start()
    try:
        yield watcher
    finally:
        stop.set()
        thread.join()
