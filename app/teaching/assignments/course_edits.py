"""Decides which edits to the course an assignment takes into its copy.

It follows its exercises' hand-marked questions and points until it opens, and its level's practice
lists until it closes. After that, only an instructor's edit of the assignment changes them.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from sqlalchemy import Connection, select, union

from app.course.model import Course
from app.db import Database
from app.db.columns import now
from app.db.tables import assignments, classes, picks, replaced_picks
from app.teaching.assignments.course_copy import CourseCopy, ExercisePoints, store_course_copy
from app.teaching.assignments.model import (
    Assignment,
    exercise_title,
    find_assignment,
    query_assignments,
)
from app.teaching.audit import record_automatic
from app.teaching.classes import lock_class


def first_copy(plan: Assignment, course: Course, connection: Connection) -> CourseCopy:
    """Returns the copy for a new assignment."""
    # A learner keeps a pick that has been taken off its topic's list.
    drawn = union(
        *(
            select(x.c.exercise).where(x.c.course == course.key, x.c.lesson.in_(plan.pick_lessons))
            for x in (picks, replaced_picks)
        )
    )
    copy = current_copy(plan, course)
    return replace(copy, points=_with_current(copy.points, connection.scalars(drawn), course))


def current_copy(assignment: Assignment, course: Course) -> CourseCopy:
    """Returns the copy with every edit taken in. Whatever has left the course stays as it was."""
    old = assignment.course_copy
    levels = {
        key: lesson.practice_by_topic if (lesson := course.lesson_keyed(key)) else old.levels[key]
        for key in assignment.pick_lessons
        if course.lesson_keyed(key) or key in old.levels
    }
    slugs = _exercises(assignment, CourseCopy(old.points, levels))
    kept = {slug: own for slug, own in old.points.items() if slug in slugs}
    return CourseCopy(_with_current(kept, slugs, course), levels)


def next_copy(
    old: Assignment, new: Assignment, course: Course, *, take_points: bool, take_levels: bool
) -> CourseCopy:
    """Returns the copy for `new`, which is `old` or an edit of it.

    `take_points` and `take_levels` are the instructor's choices to take in what is not followed.
    """
    stored, phase = old.course_copy, new.terms.phase(now())
    current = current_copy(replace(new, course_copy=stored), course)
    levels = current.levels
    if phase == "closed" and not take_levels:
        levels = {key: stored.levels.get(key, level) for key, level in levels.items()}
    if take_points or (phase == "early" and not (old.exam and old.exam.last_end)):
        return CourseCopy(current.points, levels)
    # An exercise that is new to the assignment has no marks to keep. A level that was assigned
    # under release 0.1.0 has no copy at first, and its exercises are not new.
    uncopied = {key: x for key, x in levels.items() if key in old.pick_lessons}
    known = _exercises(old, CourseCopy(stored.points, {**uncopied, **stored.levels}))
    # Today's lists count too, since a learner with an extension can still be given a pick.
    slugs = _exercises(new, CourseCopy(stored.points, levels)).union(current.practice)
    kept = {slug: own for slug, own in stored.points.items() if slug in slugs}
    return CourseCopy(_with_current(kept, slugs - known, course), levels)


def follow_course(course: Course, db: Database) -> None:
    """Updates the copies that follow the course. Call this before a version of it is served."""

    def followed(x: Assignment) -> CourseCopy:
        return next_copy(x, x, course, take_points=False, take_levels=False)

    in_course = assignments.c.class_id.in_(select(classes.c.id).filter_by(course=course.key))
    with db.read() as connection:
        stale = [
            x for x in query_assignments(in_course, connection) if followed(x) != x.course_copy
        ]
    for each in stale:
        with db.write() as connection:
            lock_class(each.class_id, connection)
            if not (old := find_assignment(each.id, connection)):
                continue
            new = replace(old, course_copy=followed(old))
            store_course_copy(old.id, new.course_copy, connection)
            if changes := describe_copy_changes(old, new, course):
                action = f"Took an edit of the course into {old.title}: {'; '.join(changes)}"
                record_automatic(action, old.class_id, connection)


def pending_changes(assignment: Assignment, course: Course) -> list[str]:
    """Describes the edits to questions and points that an instructor can take in."""
    copy = next_copy(assignment, assignment, course, take_points=True, take_levels=False)
    return [
        f"{title}: from {before} to {after}"
        for title, before, after in _changed_points(assignment, copy, course)
    ]


def describe_copy_changes(old: Assignment, new: Assignment, course: Course) -> list[str]:
    """Describes how the copy has changed, for the class's log."""
    changes = [
        f"the marking of {title} from {before} to {after}"
        for title, before, after in _changed_points(old, new.course_copy, course)
    ]
    levels = new.course_copy.levels
    if any(levels.get(key, level) != level for key, level in old.course_copy.levels.items()):
        changes.append("the topics or practice exercises of its level")
    return changes


def _changed_points(
    old: Assignment, new: CourseCopy, course: Course
) -> Iterator[tuple[str, str, str]]:
    """Yields the title of each exercise whose points differ, with its points before and after."""

    def worth(own: ExercisePoints | None) -> object:
        return own and (own.automatic, {x.name: x.points for x in own.questions})

    for slug in sorted({*old.course_copy.points, *new.points}):
        before, after = old.course_copy.points.get(slug), new.points.get(slug)
        if worth(before) != worth(after):
            yield exercise_title(slug, course), _describe(before), _describe(after)


def _exercises(assignment: Assignment, copy: CourseCopy) -> set[str]:
    """Returns the exercises that can earn marks in the assignment, if it has this copy."""
    named = {slug for x in assignment.slots for slug in (x.exercise, *x.choices) if slug}
    # An exercise that is no longer listed may still be someone's pick.
    return named.union(copy.practice, copy.points) if assignment.pick_lessons else named


def _with_current(
    points: Mapping[str, ExercisePoints], slugs: Iterable[str], course: Course
) -> dict[str, ExercisePoints]:
    """Returns `points` with today's points for those of these exercises that are in the course."""
    found = dict(points)
    for page in filter(None, map(course.exercises.get, slugs)):
        found.pop(page.slug, None)
        if questions := tuple(replace(x, prompt="") for x in page.manual):
            found[page.slug] = ExercisePoints(page.automatic_points, questions)
    return found


def _describe(own: ExercisePoints | None) -> str:
    if own is None:
        return "no hand-marked questions"
    parts = [f"tests ({own.automatic:g})"] if own.automatic else []
    return ", ".join(parts + [f"{x.title} ({x.points:g})" for x in own.questions])
