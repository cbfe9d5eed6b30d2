"""Finds the exercise that each slot means for a learner, even after the course has been edited."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, select

from app.course.model import Course, CourseKey
from app.db.tables import enrolments, picks, replaced_picks
from app.learning.picks import NO_PICK, Picks, Practice, match_picks
from app.teaching.assignments.model import Assignment, Slot


class DrawnPick(NamedTuple):
    topic: str
    slug: str
    drawn_at: datetime | None


LearnerPicks = dict[str, list[DrawnPick]]
"""One learner's picks by lesson. A pick comes after any that it replaced."""
SlotExercises = Sequence[str | None]
"""A learner's exercise for a slot, and then any picks that it replaced."""


def load_picks(
    enrolment_filter: ColumnElement[bool],
    course: CourseKey,
    lessons: Collection[str],
    connection: Connection,
) -> defaultdict[int, LearnerPicks]:
    """Returns the picks in `lessons`, keyed by enrolment id."""
    found: defaultdict[int, LearnerPicks] = defaultdict(dict)
    for table in (replaced_picks, picks) if lessons else ():
        query = (
            select(enrolments.c.id, *table.c["lesson", "topic", "exercise", "drawn_at"])
            .join_from(table, enrolments, enrolments.c.learner_id == table.c.learner_id)
            .where(enrolment_filter, table.c.course == course, table.c.lesson.in_(sorted(lessons)))
            .order_by(*([] if table is picks else [table.c.id]))
        )
        for enrolment_id, lesson, topic, slug, drawn_at in connection.execute(query):
            drawn = found[enrolment_id].setdefault(lesson, [])
            if slug != NO_PICK:
                drawn.append(DrawnPick(topic, slug, drawn_at))
    return found


def exercises_for_slots(
    assignment: Assignment, enrolment_id: int, learner_picks: LearnerPicks, course: Course
) -> list[SlotExercises]:
    """Returns the learner's exercises for each slot.

    A pick slot gives None until the learner's first visit, when their picks are drawn.
    """
    lessons = learner_picks.keys() & {slot.lesson for slot in assignment.slots}
    drawn = {x: picks_at_closing(learner_picks[x], assignment, enrolment_id) for x in lessons}
    current = {x: {pick.topic: pick.slug for pick in drawn[x]} for x in lessons}
    found = [
        x.exercise or current.get(x.lesson or "", {}).get(x.topic or "") for x in assignment.slots
    ]
    exercises: list[SlotExercises] = []
    for index, slot in enumerate(assignment.slots):
        if not slot.lesson or slot.lesson not in drawn:
            exercises.append((slot.exercise,))
            continue
        level, topic = current[slot.lesson], slot.topic
        if found[index] is None:
            practice = assignment.course_copy.level(slot.lesson, course)
            choices = substitute_picks(slot, level, practice)
            found[index] = min(choices, key=lambda slug: slug in found, default=None)
            topic = next((key for key, slug in level.items() if slug == found[index]), None)
        replaced = [x.slug for x in drawn[slot.lesson] if x.topic == topic][:-1]
        exercises.append((found[index], *replaced))
    return exercises


def picks_at_closing(
    drawn: list[DrawnPick], assignment: Assignment, enrolment_id: int
) -> list[DrawnPick]:
    """Leaves out the picks that were drawn after the learner's closing time, unless all were."""
    # Most picks are older than the class's closing time, which needs no calculation.
    if all(not x.drawn_at or x.drawn_at < assignment.terms.closes_at for x in drawn):
        return drawn
    terms = assignment.terms_for(enrolment_id).with_late_days(assignment.late_day_limit)
    return [x for x in drawn if not x.drawn_at or terms.phase(x.drawn_at) != "closed"] or drawn


def substitute_picks(slot: Slot, drawn: Picks, practice: Practice) -> list[str]:
    """Returns the exercises that can fill a slot when no pick is stored under its topic's key.

    `drawn` is the learner's picks in the slot's level.
    """
    matched = match_picks(practice, drawn)
    if slot.topic is None or slot.topic not in practice:
        # The topic's title changed after it was assigned. The caller chooses the unused pick.
        return list(matched.values())
    # The pick was drawn under an earlier title, or the learner completed the level before the
    # topic was added.
    return [matched[slot.topic]] if slot.topic in matched else list(practice[slot.topic])
