"""Holds the course being served, so that an edit can replace it while the server runs."""

from collections.abc import Callable

from app.course.model import Course


class ServedCourse:
    """The current version of the course.

    Read `current` once for each request or job, so that the whole request or job uses one version.
    """

    def __init__(self, course: Course) -> None:
        self.current = course
        self._listeners: list[Callable[[], None]] = []

    def replace(self, course: Course) -> None:
        self.current = course
        for listener in self._listeners:
            listener()

    def on_change(self, listener: Callable[[], None]) -> None:
        self._listeners.append(listener)
