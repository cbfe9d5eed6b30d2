"""Where a learner was last, and so where they should continue."""

from dataclasses import dataclass

from sqlalchemy import select

from app.course.model import Course, Lesson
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


def save_position(learner: User, page: str, topic: str | None, db: Database) -> None:
    place = {"page": page, "topic": topic}
    insert = db.upsert(places).values(learner_id=learner.id, **place)
    with db.write() as connection:
        connection.execute(insert.on_conflict_do_update(index_elements=["learner_id"], set_=place))


def next_step(learner: User | None, course: Course, db: Database) -> NextStep | None:
    """Back to what is unfinished, or else on to what follows it. None when all is done."""
    progress = get_progress(learner, course, db)
    page, topic = get_position(learner, db)
    if page in course.exercises and page not in progress.solved:
        return to_exercise(page, course)
    here = next((level for level in progress.levels if holds(level, page)), None)
    if here and here.lesson.key == page and not finished(here):
        return to_lesson(here.lesson, topic, started=True)
    if here and here.left:
        return to_exercise(here.left[0], course)
    following = next_level(progress, here, course)
    started = bool(page or progress.best)
    return to_lesson(following.lesson, None, started) if following else None


def get_position(learner: User | None, db: Database) -> tuple[str, str | None]:
    if learner is None:
        return "", None
    with db.read() as connection:
        row = connection.execute(select(places).filter_by(learner_id=learner.id)).first()
    return (row.page, row.topic) if row else ("", None)


def holds(level: LevelProgress, page: str) -> bool:
    return page in (level.lesson.key, *level.exercises, *level.lesson.practice)


def finished(level: LevelProgress) -> bool:
    """A level with no exercises is complete from the start, but still has to be read."""
    return bool(level.exercises) and level.complete


def next_level(
    progress: CourseProgress, here: LevelProgress | None, course: Course
) -> LevelProgress | None:
    start = progress.levels.index(here) + 1 if here else 0
    later = (level for level in progress.levels[start:] if not finished(level))
    skipped = (level for level in progress.levels[:start] if level.left)
    goal = next(later, None) or next(skipped, None)
    return goal and groundwork(goal, progress, build_course_map(course))


def groundwork(
    goal: LevelProgress, progress: CourseProgress, course_map: CourseMap
) -> LevelProgress:
    """The first unfinished level on the way to `goal`, which may be on another path."""
    keys = course_map.before[goal.lesson.key]
    first = next((x for x in progress.levels if x.lesson.key in keys and x.left), None)
    return groundwork(first, progress, course_map) if first else goal


def to_exercise(slug: str, course: Course) -> NextStep:
    return NextStep(course.exercises[slug].title, course.exercises[slug].url, started=True)


def to_lesson(lesson: Lesson, topic_key: str | None, started: bool) -> NextStep:
    if topic := next((topic for topic in lesson.topics if topic.key == topic_key), None):
        return NextStep(f"{lesson.title}: {topic.title}", f"{lesson.url}#{topic.key}", started)
    return NextStep(lesson.title, lesson.url, started)
