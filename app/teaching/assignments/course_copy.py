"""An assignment's copy of the parts of the course that its marks depend on.

Marks are calculated from the copy, so an edit to the course cannot move them. `course_edits.py`
decides when the copy is brought up to date.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from sqlalchemy import Connection, select

from app.course.model import Course, ManualQuestion
from app.db.tables import assigned_points, assigned_topics
from app.learning.picks import Practice

POINTS = select(assigned_points)
TOPICS = select(assigned_topics).order_by(assigned_topics.c.position)


class ExercisePoints(NamedTuple):
    """An exercise's own points, as its author gave them."""

    automatic: float
    questions: tuple[ManualQuestion, ...]
    """Without their prompts."""


@dataclass(frozen=True)
class CourseCopy:
    points: Mapping[str, ExercisePoints] = field(default_factory=dict)
    """By slug, for the exercises that have hand-marked questions."""
    levels: Mapping[str, Practice] = field(default_factory=dict)
    """By lesson key, for the levels that have a pick slot."""

    @property
    def practice(self) -> list[str]:
        return [slug for level in self.levels.values() for x in level.values() for slug in x]

    def level(self, key: str | None, course: Course) -> Practice:
        """Returns a level's practice exercises. Until it has been copied, they are the course's."""
        if copied := self.levels.get(key or ""):
            return copied
        return lesson.practice_by_topic if (lesson := course.lesson_keyed(key)) else {}


def load_course_copies(
    ids: Collection[int], with_picks: Collection[int], connection: Connection
) -> dict[int, CourseCopy]:
    """Returns the copies by assignment id. `with_picks` has the ids of those with a pick slot."""
    points: defaultdict[int, dict[str, ExercisePoints]] = defaultdict(dict)
    for x in connection.execute(POINTS.where(assigned_points.c.assignment_id.in_(ids))):
        questions = tuple(ManualQuestion(*question) for question in x.questions)
        points[x.assignment_id][x.exercise] = ExercisePoints(x.automatic_points, questions)
    levels: defaultdict[int, dict[str, dict[str, tuple[str, ...]]]] = defaultdict(dict)
    query = TOPICS.where(assigned_topics.c.assignment_id.in_(with_picks))
    for assignment_id, _, lesson, topic, slug in connection.execute(query) if with_picks else ():
        level = levels[assignment_id].setdefault(lesson, {})
        level[topic] = (*level.get(topic, ()), slug) if slug else ()
    return {x: CourseCopy(points[x], levels[x]) for x in ids}


def store_course_copy(assignment_id: int, copy: CourseCopy, connection: Connection) -> None:
    points = [
        {
            "exercise": slug,
            "automatic_points": own.automatic,
            "questions": [[x.name, x.title, x.points] for x in own.questions],
        }
        for slug, own in copy.points.items()
    ]
    listed = (
        {"lesson": lesson, "topic": topic, "exercise": slug}
        for lesson, level in copy.levels.items()
        for topic, slugs in level.items()
        for slug in slugs or [None]
    )
    topics = [{**row, "position": position} for position, row in enumerate(listed)]
    for table, rows in (assigned_points, points), (assigned_topics, topics):
        connection.execute(table.delete().filter_by(assignment_id=assignment_id))
        if rows:
            connection.execute(table.insert().values(assignment_id=assignment_id), rows)
