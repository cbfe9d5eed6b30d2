"""Learners by exercises. It takes the same few queries however many there are of either."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from sqlalchemy import ColumnElement, Connection, select

from app.course.model import Course
from app.db.tables import enrolments, overrides
from app.teaching.assignments.deadlines import Terms
from app.teaching.assignments.model import Assignment, list_assignments
from app.teaching.assignments.slot_picks import exercises_for_slots, load_picks
from app.teaching.classes import Class
from app.teaching.marks.calculate import Mark, Override, calculate_mark, total_points
from app.teaching.marks.submissions import Outcomes, SubmissionIndex
from app.teaching.rosters.roster import Enrolment, get_roster


@dataclass(frozen=True, slots=True)
class AssignmentResult:
    """How one learner has done in one assignment."""

    assignment: Assignment
    terms: Terms
    """Theirs, with any extension."""
    marks: tuple[Mark, ...]
    """One for each of its slots."""

    @property
    def total(self) -> Decimal | None:
        return total_points([mark.points for mark in self.marks])


@dataclass(frozen=True, slots=True)
class GradebookRow:
    enrolment: Enrolment
    results: tuple[AssignmentResult, ...]
    """One for each assignment."""


@dataclass(frozen=True)
class Gradebook:
    assignments: Sequence[Assignment]
    rows: Sequence[GradebookRow]


def get_gradebook(
    class_: Class,
    course: Course,
    connection: Connection,
    *,
    withdrawn: bool = False,
    assignments: Sequence[Assignment] | None = None,
    instead: Outcomes | None = None,
) -> Gradebook:
    """For a preview, give `assignments` as they would be, or outcomes to use `instead`."""
    if assignments is None:
        assignments = list_assignments(class_, connection)
    roster = get_roster(class_, connection, withdrawn=withdrawn)
    rows = gradebook_rows(roster, in_class(class_), assignments, course, connection, instead)
    return Gradebook(assignments, list(rows))


def get_results(
    enrolment: Enrolment, assignments: Sequence[Assignment], course: Course, connection: Connection
) -> tuple[AssignmentResult, ...]:
    return next(
        gradebook_rows([enrolment], among([enrolment]), assignments, course, connection)
    ).results


def gradebook_rows(
    roster: Sequence[Enrolment],
    whose: ColumnElement[bool],
    assignments: Sequence[Assignment],
    course: Course,
    connection: Connection,
    instead: Outcomes | None = None,
) -> Iterator[GradebookRow]:
    """Reads everything at once, but works out each row only when it is asked for."""
    slots = [slot for assignment in assignments for slot in assignment.slots]
    draws = load_picks(whose, {slot.lesson for slot in slots if slot.lesson}, connection)
    slugs = {slot.exercise for slot in slots if slot.exercise}
    slugs.update(slug for slot in slots if (x := slot.topic_in(course)) for slug in x.practice)
    slugs.update(slug for draw in draws.values() for slug in draw.slugs())
    attempts = SubmissionIndex(whose, slugs, connection, instead or {})
    overridden = load_overrides(whose, connection)

    def results(who: int) -> Iterator[AssignmentResult]:
        draw, sent = draws[who], attempts.by(who)
        for assignment in assignments:
            terms, marks = assignment.terms_for(who), []
            exercises = exercises_for_slots(assignment.slots, draw, course)
            for slot, slug in zip(assignment.slots, exercises, strict=True):
                override = overridden.get((who, slot.id))
                tried = (slug, *draw.former(slot))
                candidates = (calculate_mark(slot, x, sent[x], terms, override) for x in tried)
                marks.append(max(candidates, key=lambda mark: mark.earned or 0))
            yield AssignmentResult(assignment, terms, tuple(marks))

    return (GradebookRow(enrolment, tuple(results(enrolment.id))) for enrolment in roster)


def in_class(class_: Class) -> ColumnElement[bool]:
    return enrolments.c.class_id == class_.id


def among(roster: Sequence[Enrolment]) -> ColumnElement[bool]:
    return enrolments.c.id.in_([row.id for row in roster])


def load_overrides(
    whose: ColumnElement[bool], connection: Connection
) -> dict[tuple[int, int], Override]:
    """By enrolment and slot."""
    rows = connection.execute(select(overrides).join(enrolments).where(whose))
    return {
        (x.enrolment_id, x.slot_id): Override(x.points, x.reason, x.author, x.made_at) for x in rows
    }
