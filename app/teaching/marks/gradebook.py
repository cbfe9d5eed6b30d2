"""Builds the gradebook: each learner's marks in each assignment.

The number of queries does not depend on the number of learners or assignments.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from math import inf

from sqlalchemy import ColumnElement, Connection, select

from app.course.model import Course
from app.db.columns import now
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
    """One learner's marks in one assignment."""

    assignment: Assignment
    terms: Terms
    """The learner's own terms, including any extension."""
    marks: tuple[Mark, ...]
    """One mark for each of the assignment's slots."""

    @property
    def total(self) -> Decimal | None:
        return total_points([mark.points for mark in self.marks])

    @property
    def usable_attempts(self) -> dict[int, float]:
        """The attempts that the learner can still make, by slot id. No limit is infinity."""
        if self.terms.phase(now()) == "closed":
            return {mark.slot.id: 0 for mark in self.marks}
        return {x.slot.id: inf if x.attempts_left is None else x.attempts_left for x in self.marks}


@dataclass(frozen=True, slots=True)
class GradebookRow:
    enrolment: Enrolment
    results: tuple[AssignmentResult, ...]
    """One result for each assignment."""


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
) -> Gradebook:
    """Returns a class's gradebook. `withdrawn` includes the learners who have withdrawn."""
    assignments = list_assignments(class_, connection)
    roster = get_roster(class_, connection, withdrawn=withdrawn)
    rows = gradebook_rows(roster, in_class(class_), assignments, course, connection)
    return Gradebook(assignments, list(rows))


def get_results(
    enrolment: Enrolment, assignments: Sequence[Assignment], course: Course, connection: Connection
) -> tuple[AssignmentResult, ...]:
    """Returns one learner's result in each of the assignments."""
    return next(
        gradebook_rows([enrolment], among([enrolment]), assignments, course, connection)
    ).results


def gradebook_rows(
    roster: Sequence[Enrolment],
    enrolment_filter: ColumnElement[bool],
    assignments: Sequence[Assignment],
    course: Course,
    connection: Connection,
    preview_outcomes: Outcomes | None = None,
) -> Iterator[GradebookRow]:
    """Returns a row for each enrolment in `roster`, which `enrolment_filter` must select.

    To preview a regrade, pass `preview_outcomes` to use in place of the stored verdicts and scores.
    All the queries run at once, but each row is calculated only when the iterator reaches it.
    """
    slots = [slot for assignment in assignments for slot in assignment.slots]
    picks = load_picks(enrolment_filter, {slot.lesson for slot in slots if slot.lesson}, connection)
    slugs = {slot.exercise for slot in slots if slot.exercise}
    slugs.update(slug for slot in slots if (x := slot.find_topic(course)) for slug in x.practice)
    slugs.update(slug for learner_picks in picks.values() for slug in learner_picks.slugs())
    index = SubmissionIndex(enrolment_filter, slugs, connection, preview_outcomes or {})
    overridden = load_overrides(enrolment_filter, connection)

    def results(enrolment_id: int) -> Iterator[AssignmentResult]:
        learner_picks, submissions = picks[enrolment_id], index.for_enrolment(enrolment_id)
        for assignment in assignments:
            terms, marks = assignment.terms_for(enrolment_id), []
            exercises = exercises_for_slots(assignment.slots, learner_picks, course)
            for slot, slug in zip(assignment.slots, exercises, strict=True):
                override = overridden.get((enrolment_id, slot.id))
                exercise_history = (slug, *learner_picks.replaced_slugs(slot))
                candidates = (
                    calculate_mark(slot, x, submissions[x], terms, override)
                    for x in exercise_history
                )
                marks.append(max(candidates, key=lambda mark: mark.earned or 0))
            yield AssignmentResult(assignment, terms, tuple(marks))

    return (GradebookRow(enrolment, tuple(results(enrolment.id))) for enrolment in roster)


def in_class(class_: Class) -> ColumnElement[bool]:
    """Returns an SQL condition that selects a class's enrolments."""
    return enrolments.c.class_id == class_.id


def among(roster: Sequence[Enrolment]) -> ColumnElement[bool]:
    """Returns an SQL condition that selects the given enrolments."""
    return enrolments.c.id.in_([row.id for row in roster])


def load_overrides(
    enrolment_filter: ColumnElement[bool], connection: Connection
) -> dict[tuple[int, int], Override]:
    """Returns the overrides, keyed by (enrolment id, slot id)."""
    rows = connection.execute(select(overrides).join(enrolments).where(enrolment_filter))
    return {
        (x.enrolment_id, x.slot_id): Override(x.points, x.reason, x.author, x.made_at) for x in rows
    }
