"""What an assignment keeps from people: attempts past its cap, and model solutions.

A cap or a hold is worth nothing if a guest or a second account can try the exercise instead, so
until the last closing time only those on a roster may submit it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection, bindparam, or_, select

from app.accounts import User
from app.course.model import Course
from app.db.tables import assignments, picks, slots
from app.grading.submit import LOCK_LEARNER, NewSubmission, SubmissionRefused
from app.teaching.assignments.deadlines import Terms, format_time
from app.teaching.assignments.model import Assignment, query_assignments
from app.teaching.marks.calculate import Mark
from app.teaching.marks.gradebook import get_results
from app.teaching.rosters.roster import Enrolment, list_enrolments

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
class AssignedExercise:
    """One exercise, as one assignment sets it for one learner."""

    assignment: Assignment
    terms: Terms
    mark: Mark

    def has_room(self, moment: datetime) -> bool:
        return self.terms.phase(moment) in ("open", "late") and self.mark.attempts_left != 0


def require_allowed(course: Course, entry: NewSubmission, connection: Connection) -> None:
    """Raises Refused. For the transaction that stores the entry, so that two cannot both fit."""
    slug, moment = entry.exercise, entry.received_at
    restricting = assignments_with_exercise(slug, course, connection, restricting=True)
    if not is_restricted(restricting, moment):
        return
    connection.execute(LOCK_LEARNER, {"learner": entry.learner.id})
    places = list_enrolments(entry.learner, connection)

    def refusal_by(set_in: Sequence[Assignment]) -> str | None:
        tasks = list(list_assigned_exercises(places, slug, set_in, course, connection))
        return refusal_reason(entry.learner, places, tasks, moment)

    # Only a cap can object to the enrolled, but any of their assignments can overrule it.
    capped = [assignment for assignment in restricting if assignment.terms.cap]
    if refusal_by(capped) and (
        reason := refusal_by(assignments_with_exercise(slug, course, connection))
    ):
        raise SubmissionRefused(reason)


def refusal_reason(
    learner: User | None,
    places: Sequence[Enrolment],
    tasks: Sequence[AssignedExercise],
    moment: datetime,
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
            opening = format_time(terms.opens_at, terms.zone)
            return f"{title} limits attempts, so you can submit this only from {opening}."
        if terms.cap and terms.phase(moment) != "closed":
            return f"You have no attempts left: {title} allows {terms.cap}."
    return None


def is_restricted(set_in: Sequence[Assignment], moment: datetime) -> bool:
    return any((x.held or x.terms.cap) and not x.is_over(moment) for x in set_in)


def solution_hold(set_in: Sequence[Assignment], moment: datetime) -> Terms | None:
    """The terms whose closing releases the model solution, if it is held."""
    holds = (x.longest_terms for x in set_in if x.held and not x.is_over(moment))
    return max(holds, key=lambda terms: terms.closes_at, default=None)


def assignments_with_exercise(
    slug: str, course: Course, connection: Connection, *, restricting: bool = False
) -> list[Assignment]:
    """The assignments, of any class, in which this exercise is set or could be someone's pick."""
    lessons = [lesson.key for lesson in course.lessons if slug in lesson.practice]
    query = RESTRICTING if restricting else SETTING
    ids = connection.scalars(query, {"slug": slug, "lessons": lessons}).all()
    return query_assignments(assignments.c.id.in_(ids), connection) if ids else []


def list_assigned_exercises(
    places: Sequence[Enrolment],
    slug: str,
    set_in: Sequence[Assignment],
    course: Course,
    connection: Connection,
) -> Iterator[AssignedExercise]:
    for enrolment in places:
        if theirs := [x for x in set_in if x.class_id == enrolment.class_id]:
            for result in get_results(enrolment, theirs, course, connection):
                # A pick that is yet to be drawn may turn out to be this one.
                marks = [x for x in result.marks if x.exercise == slug]
                marks = marks or [x for x in result.marks if could_be(slug, x, course)]
                yield from (
                    AssignedExercise(result.assignment, result.terms, mark) for mark in marks
                )


def could_be(slug: str, mark: Mark, course: Course) -> bool:
    topic = mark.slot.topic_in(course)
    return mark.exercise is None and topic is not None and slug in topic.practice
