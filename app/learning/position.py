"""Stores the page that a learner last opened, and works out where they should continue."""

from dataclasses import dataclass
from itertools import pairwise

from sqlalchemy import select

from app.course.model import Course, CourseKey, Lesson
from app.db import Database
from app.db.tables import places
from app.db.user import User
from app.learning.course_map import CourseMap, build_course_map
from app.learning.progress import CourseProgress, LevelProgress, get_progress


@dataclass(frozen=True)
class NextStep:
    title: str
    url: str
    started: bool
    """False for a learner who has not opened anything yet."""


def save_position(
    learner: User, course: CourseKey, page: str, topic: str | None, db: Database
) -> None:
    position = {"page": page, "topic": topic}
    insert = db.upsert(places).values(learner_id=learner.id, course=course, **position)
    with db.write() as connection:
        connection.execute(
            insert.on_conflict_do_update(index_elements=places.primary_key, set_=position)
        )


def next_step(learner: User | None, course: Course, db: Database) -> NextStep | None:
    """Returns the unfinished work that the learner last opened, or else the work that follows.

    Returns None when the whole course is done.
    """
    progress = get_progress(learner, course, db)
    page, topic = get_position(learner, course.key, db)
    if page in course.exercises and page not in progress.solved:
        return exercise_step(page, course)
    current = next((level for level in progress.levels if includes_page(level, page)), None)
    if current and current.lesson.key == page and not is_finished(current):
        return lesson_step(current.lesson, topic, started=True)
    if current and current.remaining:
        return exercise_step(current.remaining[0], course)
    following = next_level(progress, current, course)
    started = bool(page or progress.best)
    return lesson_step(following.lesson, None, started) if following else None


def get_position(learner: User | None, course: CourseKey, db: Database) -> tuple[str, str | None]:
    """Returns the page and topic that the learner last opened. The page is "" if there is none."""
    if learner is None:
        return "", None
    query = select(places).filter_by(learner_id=learner.id, course=course)
    with db.read() as connection:
        row = connection.execute(query).first()
    return (row.page, row.topic) if row else ("", None)


def includes_page(level: LevelProgress, page: str) -> bool:
    return page in (level.lesson.key, *level.exercises, *level.lesson.practice)


def is_finished(level: LevelProgress) -> bool:
    """True if the level has exercises and all are solved.

    A level without exercises is complete from the start, but the learner still has to read it.
    """
    return bool(level.exercises) and level.complete


def next_level(
    progress: CourseProgress, current: LevelProgress | None, course: Course
) -> LevelProgress | None:
    """Returns the next unfinished level after `current`, or else one that the learner skipped.

    A level that is waiting for `current` comes before either. If the level has an unfinished
    prerequisite, returns the prerequisite instead.
    """
    course_map = build_course_map(course)
    start = progress.levels.index(current) + 1 if current else 0
    later = (level for level in progress.levels[start:] if not is_finished(level))
    skipped = (level for level in progress.levels[:start] if level.remaining)
    waiting = current and waiting_level(current, progress, course_map)
    goal = waiting or next(later, None) or next(skipped, None)
    return goal and first_prerequisite(goal, progress, course_map)


def waiting_level(
    current: LevelProgress, progress: CourseProgress, course_map: CourseMap
) -> LevelProgress | None:
    """Returns the level that the learner has reached on an earlier path, if it needs `current`.

    They left that path only for what the level builds on, and so should be led back to it.
    """
    for before, level in pairwise(progress.levels[: progress.levels.index(current)]):
        is_reached = before.lesson.path == level.lesson.path and is_finished(before)
        needs_current = current.lesson.key in course_map.all_prerequisites[level.lesson.key]
        if is_reached and level.remaining and needs_current:
            return level
    return None


def first_prerequisite(
    goal: LevelProgress, progress: CourseProgress, course_map: CourseMap
) -> LevelProgress:
    """Returns the earliest unfinished level that `goal` builds on, on any path, or else `goal`."""
    keys = course_map.prerequisites[goal.lesson.key]
    first = next((x for x in progress.levels if x.lesson.key in keys and x.remaining), None)
    return first_prerequisite(first, progress, course_map) if first else goal


def exercise_step(slug: str, course: Course) -> NextStep:
    return NextStep(course.exercises[slug].title, course.exercises[slug].url, started=True)


def lesson_step(lesson: Lesson, topic_key: str | None, started: bool) -> NextStep:
    if topic := next((topic for topic in lesson.topics if topic.key == topic_key), None):
        return NextStep(f"{lesson.title}: {topic.title}", f"{lesson.url}#{topic.key}", started)
    return NextStep(lesson.title, lesson.url, started)
