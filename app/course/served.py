"""The course being served, which an edit can replace while the server runs."""

from collections.abc import Callable

from app.course.model import Course


class ServedCourse:
    """Read `current` once for each request or job, so that it sees one version throughout."""

    def __init__(self, course: Course) -> None:
        self.current = course
        self._listeners: list[Callable[[], None]] = []

    def replace(self, course: Course) -> None:
        self.current = course
        for listener in self._listeners:
            listener()

    def on_change(self, listener: Callable[[], None]) -> None:
        self._listeners.append(listener)
