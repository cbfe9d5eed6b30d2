"""Learners by exercises. It takes the same few queries however many there are of either."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from sqlalchemy import ColumnElement, Connection, select

from app.course.model import Course
from app.db.class_tables import enrolments
from app.db.mark_tables import overrides
from app.teaching.assignments import Assignment, assignments_of
from app.teaching.attempts import Attempts, Outcomes
from app.teaching.classes import Class
from app.teaching.deadlines import Terms
from app.teaching.marks import Mark, Override, mark_of, total_of
from app.teaching.rosters import Enrolment, roster_of
from app.teaching.slot_picks import draws_of, exercises_in


@dataclass(frozen=True, slots=True)
class Result:
    """How one learner has done in one assignment."""

    assignment: Assignment
    terms: Terms
    """Theirs, with any extension."""
    marks: tuple[Mark, ...]
    """One for each of its slots."""

    @property
    def total(self) -> Decimal | None:
        return total_of([mark.points for mark in self.marks])


@dataclass(frozen=True, slots=True)
class Row:
    enrolment: Enrolment
    results: tuple[Result, ...]
    """One for each assignment."""


@dataclass(frozen=True)
class Gradebook:
    assignments: Sequence[Assignment]
    rows: Sequence[Row]


def gradebook_of(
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
        assignments = assignments_of(class_, connection)
    roster = roster_of(class_, connection, withdrawn=withdrawn)
    rows = rows_of(roster, in_class(class_), assignments, course, connection, instead)
    return Gradebook(assignments, list(rows))


def results_of(
    enrolment: Enrolment, assignments: Sequence[Assignment], course: Course, connection: Connection
) -> tuple[Result, ...]:
    return next(rows_of([enrolment], among([enrolment]), assignments, course, connection)).results


def rows_of(
    roster: Sequence[Enrolment],
    whose: ColumnElement[bool],
    assignments: Sequence[Assignment],
    course: Course,
    connection: Connection,
    instead: Outcomes | None = None,
) -> Iterator[Row]:
    """Reads everything at once, but works out each row only when it is asked for."""
    slots = [slot for assignment in assignments for slot in assignment.slots]
    draws = draws_of(whose, {slot.lesson for slot in slots if slot.lesson}, connection)
    slugs = {slot.exercise for slot in slots if slot.exercise}
    slugs.update(slug for slot in slots if (x := slot.topic_in(course)) for slug in x.practice)
    slugs.update(slug for draw in draws.values() for slug in draw.slugs())
    attempts = Attempts(whose, slugs, connection, instead or {})
    overridden = overrides_of(whose, connection)

    def results(who: int) -> Iterator[Result]:
        draw, sent = draws[who], attempts.by(who)
        for assignment in assignments:
            terms, marks = assignment.terms_for(who), []
            exercises = exercises_in(assignment.slots, draw, course)
            for slot, slug in zip(assignment.slots, exercises, strict=True):
                override = overridden.get((who, slot.id))
                tried = (slug, *draw.former(slot))
                candidates = (mark_of(slot, x, sent[x], terms, override) for x in tried)
                marks.append(max(candidates, key=lambda mark: mark.earned or 0))
            yield Result(assignment, terms, tuple(marks))

    return (Row(enrolment, tuple(results(enrolment.id))) for enrolment in roster)


def in_class(class_: Class) -> ColumnElement[bool]:
    return enrolments.c.class_id == class_.id


def among(roster: Sequence[Enrolment]) -> ColumnElement[bool]:
    return enrolments.c.id.in_([row.id for row in roster])


def overrides_of(
    whose: ColumnElement[bool], connection: Connection
) -> dict[tuple[int, int], Override]:
    """By enrolment and slot."""
    rows = connection.execute(select(overrides).join(enrolments).where(whose))
    return {
        (x.enrolment_id, x.slot_id): Override(x.points, x.reason, x.author, x.made_at) for x in rows
    }
