"""How levels build on one another, laid out as a map with a row for each path.

Links between lessons run both ways, so most say nothing about order. The exception is a lesson's
opening, above its first topic, where an author says what the reader should already know.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from app.course.model import Course, LearningPath, Lesson, Prose

LESSON_LINK = re.compile(r'<a [^>]*href="/learn/([^/"]+/\d+)')

Graph = dict[str, list[str]]


@dataclass(frozen=True)
class MapNode:
    lesson: Lesson
    path: LearningPath
    row: int
    column: int
    """To the right of everything that it builds on."""


@dataclass(frozen=True)
class CourseMap:
    stops: Mapping[str, MapNode]
    """By lesson's key."""
    before: Graph
    """The levels that each level builds on, such as the one before it on its own path."""
    borrowed: Graph
    """Those of them that are on other paths."""
    links: list[tuple[MapNode, MapNode]]
    """The same, as lines to draw, less those that follow from the others."""

    @property
    def columns(self) -> int:
        return 1 + max((stop.column for stop in self.stops.values()), default=0)

    def builds_on(self, lesson: Lesson) -> list[MapNode]:
        return [self.stops[key] for key in self.borrowed[lesson.key]]

    def paths_behind(self, path: LearningPath) -> list[str]:
        """The titles of the paths that this one draws on."""
        stops = (stop for lesson in path.lessons for stop in self.builds_on(lesson))
        return list(dict.fromkeys(stop.path.title for stop in stops))


def build_course_map(course: Course) -> CourseMap:
    before: Graph = {lesson.key: [] for lesson in course.lessons}
    for path in course.paths:
        for earlier, later in pairwise(path.lessons):
            before[later.key].append(earlier.key)

    borrowed: Graph = {key: [] for key in before}
    for lesson in course.lessons:
        for key in linked_from_opening(lesson):
            elsewhere = key in before and not key.startswith(f"{lesson.path}/")
            if elsewhere and has_order({**before, lesson.key: [*before[lesson.key], key]}):
                before[lesson.key].append(key)
                borrowed[lesson.key].append(key)

    column: dict[str, int] = {}
    implied: dict[str, set[str]] = {}
    for key in TopologicalSorter(before).static_order():
        column[key] = 1 + max((column[earlier] for earlier in before[key]), default=-1)
        implied[key] = {x for earlier in before[key] for x in (*before[earlier], *implied[earlier])}
    stops = {
        lesson.key: MapNode(lesson, path, row, column[lesson.key])
        for row, path in enumerate(course.paths)
        for lesson in path.lessons
    }
    links = [
        (stops[earlier], stops[key])
        for key in borrowed
        for earlier in borrowed[key]
        if earlier not in implied[key]
    ]
    return CourseMap(stops, before, borrowed, links)


def linked_from_opening(lesson: Lesson) -> list[str]:
    html = "".join(part.html for part in lesson.parts if isinstance(part, Prose))
    return sorted(set(LESSON_LINK.findall(html.partition("<h2")[0])))


def has_order(before: Graph) -> bool:
    try:
        TopologicalSorter(before).prepare()
    except CycleError:
        return False
    return True
