"""Holds the courses being served, so that an edit can replace one while the server runs."""

from collections.abc import Callable, Iterable

from app.course.model import Course, CourseKey


class ServedCourses:
    """The current version of each course, in the order in which they were given.

    Look a course up once for each request or job, so that all of it uses one version.
    """

    def __init__(
        self, courses: Iterable[Course], prepare: Callable[[Course], None] | None = None
    ) -> None:
        """`prepare` is called with each new version. If it raises, that version is not served."""
        self._prepare = prepare
        self._by_key = {course.key: course for course in courses}
        self._listeners: list[Callable[[], None]] = []

    @property
    def all(self) -> list[Course]:
        return list(self._by_key.values())

    @property
    def first(self) -> Course:
        """The course at the addresses that name none."""
        return next(iter(self._by_key.values()))

    @property
    def are_several(self) -> bool:
        return len(self._by_key) > 1

    def with_key(self, key: CourseKey) -> Course | None:
        """Returns the course that a stored row belongs to, or None if it is not being served."""
        return self._by_key.get(key)

    def with_id(self, course_id: str) -> Course | None:
        return next((course for course in self.all if course.id == course_id), None)

    def replace(self, course: Course) -> None:
        """Serves a new version of the course that has the same key."""
        if self._prepare:
            self._prepare(course)
        self._by_key[course.key] = course
        for listener in self._listeners:
            listener()

    def on_change(self, listener: Callable[[], None]) -> None:
        self._listeners.append(listener)
