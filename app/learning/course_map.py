"""Finds each level's prerequisites, and lays the levels out as a map with a row for each path.

Lessons link to each other in both directions, so most links say nothing about order. Only links in
a lesson's introduction, above its first topic, count as prerequisites: that is where an author says
what the reader should already know.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from app.course.model import Course, LearningPath, Lesson, Prose

LESSON_LINK = re.compile(r'<a [^>]*href="(/courses/[^/"]+)?/learn/([^/"]+/\d+)')

Graph = dict[str, list[str]]


@dataclass(frozen=True)
class MapNode:
    lesson: Lesson
    path: LearningPath
    row: int
    column: int
    """Greater than the column of each of the level's prerequisites."""


@dataclass(frozen=True)
class CourseMap:
    nodes: Mapping[str, MapNode]
    """The nodes, by lesson key."""
    prerequisites: Graph
    """The levels that each level builds on, including the previous level on its own path."""
    all_prerequisites: Mapping[str, set[str]]
    """The same, with the levels that those build on, and so on."""
    cross_path: Graph
    """Each level's prerequisites that are on other paths."""
    links: list[tuple[MapNode, MapNode]]
    """The cross-path prerequisites to draw as lines, without those that other lines imply."""

    @property
    def columns(self) -> int:
        return 1 + max((node.column for node in self.nodes.values()), default=0)

    def builds_on(self, lesson: Lesson) -> list[MapNode]:
        """Returns the lesson's prerequisites on other paths."""
        return [self.nodes[key] for key in self.cross_path[lesson.key]]

    def prerequisite_paths(self, path: LearningPath) -> list[str]:
        """Returns the titles of the other paths that this path's levels build on."""
        nodes = (node for lesson in path.lessons for node in self.builds_on(lesson))
        return list(dict.fromkeys(node.path.title for node in nodes))


def build_course_map(course: Course) -> CourseMap:
    prerequisites: Graph = {lesson.key: [] for lesson in course.lessons}
    for path in course.paths:
        for earlier, later in pairwise(path.lessons):
            prerequisites[later.key].append(earlier.key)

    cross_path: Graph = {key: [] for key in prerequisites}
    for lesson in course.lessons:
        for key in introduction_links(lesson):
            on_other_path = key in prerequisites and not key.startswith(f"{lesson.path}/")
            if on_other_path and is_acyclic(
                {**prerequisites, lesson.key: [*prerequisites[lesson.key], key]}
            ):
                prerequisites[lesson.key].append(key)
                cross_path[lesson.key].append(key)

    column: dict[str, int] = {}
    indirect: dict[str, set[str]] = {}
    every: dict[str, set[str]] = {}
    for key in TopologicalSorter(prerequisites).static_order():
        column[key] = 1 + max((column[earlier] for earlier in prerequisites[key]), default=-1)
        indirect[key] = {x for earlier in prerequisites[key] for x in every[earlier]}
        every[key] = {*prerequisites[key], *indirect[key]}
    nodes = {
        lesson.key: MapNode(lesson, path, row, column[lesson.key])
        for row, path in enumerate(course.paths)
        for lesson in path.lessons
    }
    links = [
        (nodes[earlier], nodes[key])
        for key in cross_path
        for earlier in cross_path[key]
        if earlier not in indirect[key]
    ]
    return CourseMap(nodes, prerequisites, every, cross_path, links)


def introduction_links(lesson: Lesson) -> list[str]:
    """Returns the keys of the lessons that are linked above the lesson's first topic."""
    html = "".join(part.html for part in lesson.parts if isinstance(part, Prose))
    links = LESSON_LINK.findall(html.partition("<h2")[0])
    return sorted({key for prefix, key in links if prefix == lesson.prefix})


def is_acyclic(prerequisites: Graph) -> bool:
    try:
        TopologicalSorter(prerequisites).prepare()
    except CycleError:
        return False
    return True
