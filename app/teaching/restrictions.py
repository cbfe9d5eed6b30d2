"""What an assignment keeps from people: attempts past its cap, and model solutions.

A cap or a hold is worth nothing if a guest or a second account can try the exercise instead, so
until the last closing time only those on a roster may submit it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection, bindparam, or_, select

from app.accounts import Learner
from app.course.model import Course
from app.db.mark_tables import assignments, slots
from app.db.tables import picks
from app.grading.intake import LOCK_LEARNER, Entry, Refused
from app.teaching.assignments import Assignment, assignments_where
from app.teaching.deadlines import Terms, in_words
from app.teaching.gradebook import results_of
from app.teaching.marks import Mark
from app.teaching.rosters import Enrolment, enrolments_of

SETTING = (
    select(assignments.c.id)
    .join(slots)
    .where(
        or_(
            slots.c.exercise == bindparam("slug"),
            slots.c.lesson.in_(bindparam("lessons", expanding=True)),
            # A pick outlives its place in the lesson's practice.
            select(picks).filter_by(exercise=bindparam("slug"), lesson=slots.c.lesson).exists(),
        )
    )
    .distinct()
)
RESTRICTING = SETTING.where(or_(assignments.c.held, assignments.c.cap.is_not(None)))

ENROLLED_ONLY = "While this exercise is set for a class, only enrolled learners can submit it."


@dataclass(frozen=True)
class Task:
    """One exercise, as one assignment sets it for one learner."""

    assignment: Assignment
    terms: Terms
    mark: Mark

    def has_room(self, moment: datetime) -> bool:
        return self.terms.phase(moment) in ("open", "late") and self.mark.attempts_left != 0


def admit(course: Course, entry: Entry, connection: Connection) -> None:
    """Raises Refused. For the transaction that stores the entry, so that two cannot both fit."""
    slug, moment = entry.exercise, entry.received_at
    restricting = setting(slug, course, connection, restricting=True)
    if not is_restricted(restricting, moment):
        return
    connection.execute(LOCK_LEARNER, {"learner": entry.learner.id})
    places = enrolments_of(entry.learner, connection)

    def refusal_by(set_in: Sequence[Assignment]) -> str | None:
        tasks = list(tasks_of(places, slug, set_in, course, connection))
        return refusal(entry.learner, places, tasks, moment)

    # Only a cap can object to the enrolled, but any of their assignments can overrule it.
    capped = [assignment for assignment in restricting if assignment.terms.cap]
    if refusal_by(capped) and (reason := refusal_by(setting(slug, course, connection))):
        raise Refused(reason)


def refusal(
    learner: Learner | None, places: Sequence[Enrolment], tasks: Sequence[Task], moment: datetime
) -> str | None:
    """Why they cannot submit an exercise that is restricted, if they cannot."""
    if learner is None or learner.is_guest:
        return f"{ENROLLED_ONLY} Sign in, if you are one."
    if not places and not learner.is_staff:
        return f"{ENROLLED_ONLY} Ask your instructor to put you on the roster."
    if any(task.has_room(moment) for task in tasks):
        return None
    for task in tasks:
        terms, title = task.terms, task.assignment.title
        if terms.cap and terms.phase(moment) == "early":
            # Or it could be tried without limit beforehand.
            opening = in_words(terms.opens_at, terms.zone)
            return f"{title} limits attempts, so you can submit this only from {opening}."
        if terms.cap and terms.phase(moment) != "closed":
            return f"You have no attempts left: {title} allows {terms.cap}."
    return None


def is_restricted(set_in: Sequence[Assignment], moment: datetime) -> bool:
    return any((x.held or x.terms.cap) and not x.is_over(moment) for x in set_in)


def hold_on(set_in: Sequence[Assignment], moment: datetime) -> Terms | None:
    """The terms whose closing releases the model solution, if it is held."""
    holds = (x.longest_terms for x in set_in if x.held and not x.is_over(moment))
    return max(holds, key=lambda terms: terms.closes_at, default=None)


def setting(
    slug: str, course: Course, connection: Connection, *, restricting: bool = False
) -> list[Assignment]:
    """The assignments, of any class, in which this exercise is set or could be someone's pick."""
    lessons = [lesson.key for lesson in course.lessons if slug in lesson.practice]
    query = RESTRICTING if restricting else SETTING
    ids = connection.scalars(query, {"slug": slug, "lessons": lessons}).all()
    return assignments_where(assignments.c.id.in_(ids), connection) if ids else []


def tasks_of(
    places: Sequence[Enrolment],
    slug: str,
    set_in: Sequence[Assignment],
    course: Course,
    connection: Connection,
) -> Iterator[Task]:
    for enrolment in places:
        if theirs := [x for x in set_in if x.class_id == enrolment.class_id]:
            for result in results_of(enrolment, theirs, course, connection):
                # A pick that is yet to be drawn may turn out to be this one.
                marks = [x for x in result.marks if x.exercise == slug]
                marks = marks or [x for x in result.marks if could_be(slug, x, course)]
                yield from (Task(result.assignment, result.terms, mark) for mark in marks)


def could_be(slug: str, mark: Mark, course: Course) -> bool:
    topic = mark.slot.topic_in(course)
    return mark.exercise is None and topic is not None and slug in topic.practice
