"""Loads what the marks of many learners depend on, and calculates each learner's results."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from decimal import Decimal
from functools import partial
from math import inf

from sqlalchemy import ColumnElement, Connection, select

from app.course.model import Course
from app.db.columns import now
from app.db.tables import enrolments, overrides
from app.teaching.assignments.deadlines import Terms
from app.teaching.assignments.model import Assignment, Slot
from app.teaching.assignments.slot_picks import (
    LearnerPicks,
    SlotExercises,
    exercises_for_slots,
    load_picks,
)
from app.teaching.exams.sittings import Sitting, load_sittings
from app.teaching.marks.calculate import Mark, Override, calculate_mark, total_points
from app.teaching.marks.late_days import LateDays, LateWork, spend_late_days, with_unspent_days
from app.teaching.marks.manual import HandMarking, load_review_points
from app.teaching.marks.scheme import make_scheme
from app.teaching.marks.submissions import Outcomes, SubmissionIndex, SubmissionRecord

Submissions = Mapping[str | None, Sequence[SubmissionRecord]]
"""One learner's submissions by exercise, oldest first."""
Markings = Mapping[str | None, HandMarking]
"""How each of a slot's possible exercises is marked by hand, if it is."""


@dataclass(frozen=True, slots=True)
class AssignmentResult:
    """One learner's marks in one assignment."""

    assignment: Assignment
    terms: Terms
    """The learner's own terms, including any extension."""
    marks: tuple[Mark, ...]
    """One mark for each of the assignment's slots."""
    sitting: Sitting | None = None
    """Set once the learner has started an exam. `terms` are then its start and its end."""
    late_days: LateDays | None = None
    """None if the class has no late days. The marks allow for those spent, but `terms` do not."""

    @property
    def is_held(self) -> bool:
        """True if the learner may not see the total, or a result that it depends on."""
        return self.assignment.holds_results or any(mark.is_held for mark in self.marks)

    @property
    def total(self) -> Decimal | None:
        return total_points([mark.points for mark in self.marks])

    @property
    def awaits_marking(self) -> bool:
        """True if `total` is incomplete until someone marks an answer. Never export it then."""
        return any(mark.awaits_marking for mark in self.marks if mark.manual)

    @property
    def usable_attempts(self) -> dict[int, float]:
        """The attempts that the learner can still make, by slot id. No limit is infinity."""
        if self.terms.phase(now()) == "closed":
            return {mark.slot.id: 0 for mark in self.marks}
        return {x.slot.id: inf if x.attempts_left is None else x.attempts_left for x in self.marks}


class MarkData:
    """The picks, sittings, submissions, overrides and reviews of some learners of one class."""

    def __init__(
        self,
        enrolment_filter: ColumnElement[bool],
        assignments: Sequence[Assignment],
        course: Course,
        connection: Connection,
        preview_outcomes: Outcomes | None,
        for_staff: bool,
    ) -> None:
        self.course, self.for_staff = course, for_staff
        slots = [slot for assignment in assignments for slot in assignment.slots]
        lessons = {slot.lesson for slot in slots if slot.lesson}
        self.picks = load_picks(enrolment_filter, course.key, lessons, connection)
        self.sittings = load_sittings(enrolment_filter, assignments, connection)
        slugs = {slot.exercise for slot in slots if slot.exercise}
        levels = (x.course_copy.level(key, course) for x in assignments for key in x.pick_lessons)
        slugs.update(slug for level in levels for listed in level.values() for slug in listed)
        slugs.update(slug for slot in slots for slug in slot.choices)
        slugs.update(x.slug for own in self.picks.values() for drawn in own.values() for x in drawn)
        self.submissions = SubmissionIndex(
            enrolment_filter, course.key, slugs, connection, preview_outcomes or {}, for_staff
        )
        self.overrides = load_overrides(enrolment_filter, connection)
        by_hand = load_hand_marking(
            enrolment_filter, assignments, slugs, course, connection, for_staff
        )
        # A preview has two versions of one assignment, so its own id cannot be the key.
        self.markings = dict(zip(map(id, assignments), by_hand, strict=True))

    def for_enrolment(self, enrolment_id: int) -> "LearnerData":
        submissions = self.submissions.for_enrolment(enrolment_id)
        return LearnerData(self, enrolment_id, self.picks[enrolment_id], submissions)


@dataclass(frozen=True, slots=True)
class LearnerData:
    """One learner's part of a MarkData."""

    data: MarkData
    enrolment_id: int
    picks: LearnerPicks
    submissions: Submissions

    def result(self, assignment: Assignment) -> AssignmentResult:
        terms = assignment.terms_for(self.enrolment_id)
        if assignment.exam:
            return self.exam_result(assignment, terms)
        return AssignmentResult(assignment, terms, self.marks(assignment, terms))

    def results_with_late_days(
        self, assignments: Sequence[Assignment], whole_class: Sequence[Assignment], budget: int
    ) -> Iterator[AssignmentResult]:
        works = [self.late_work(x) for x in whole_class if x.late_day_limit]
        spending = spend_late_days(budget, works)
        balance = budget - sum(spending.values())
        for assignment in assignments:
            spent = spending.get(assignment.id, 0)
            days = LateDays(spent, min(assignment.late_day_limit, spent + balance), balance)
            result = self.late_result(assignment, days) if days.usable else self.result(assignment)
            yield replace(result, late_days=days)

    def late_result(self, assignment: Assignment, days: LateDays) -> AssignmentResult:
        terms = assignment.terms_for(self.enrolment_id)
        with_spent, with_most = terms.with_late_days(days.spent), terms.with_late_days(days.usable)
        marks = self.marks(assignment, with_spent)
        if with_most.closes_at > with_spent.closes_at:
            marks = tuple(map(with_unspent_days, marks, self.marks(assignment, with_most)))
        if with_most.closes_at > terms.closes_at:
            terms = replace(terms, late_days_until=with_most.closes_at)
        return AssignmentResult(assignment, terms, marks)

    def late_work(self, assignment: Assignment) -> LateWork:
        slots = list(self.slots(assignment))

        def mark(index: int, terms: Terms, until: datetime) -> Mark:
            return self.mark(*slots[index], terms, until)

        terms, marks = assignment.terms_for(self.enrolment_id), partial(self.marks, assignment)
        return LateWork(assignment.id, assignment.late_day_limit, terms, marks, mark)

    def slots(self, assignment: Assignment) -> Iterator[tuple[Slot, SlotExercises, Markings]]:
        """Returns each slot with the learner's exercises for it."""
        exercises = exercises_for_slots(assignment, self.enrolment_id, self.picks, self.data.course)
        return zip(assignment.slots, exercises, self.data.markings[id(assignment)], strict=True)

    def marks(self, assignment: Assignment, terms: Terms) -> tuple[Mark, ...]:
        return tuple([self.mark(*each, terms) for each in self.slots(assignment)])

    def mark(
        self,
        slot: Slot,
        slugs: SlotExercises,
        by_hand: Markings,
        terms: Terms,
        until: datetime | None = None,
    ) -> Mark:
        """Calculates one slot's mark, leaving out any submission after `until`."""
        override, marks = self.data.overrides.get((self.enrolment_id, slot.id)), []
        for each in slugs:
            own = self.submissions[each]
            own = [x for x in own if x.received_at <= until] if until else own
            marks.append(calculate_mark(slot, each, own, terms, override, by_hand.get(each)))
        mark = max(marks, key=replaced_pick_rank) if marks[1:] else marks[0]
        if slugs[0] in self.data.course.hidden and not mark.credits:
            return calculate_mark(slot.blank(), None, (), terms, override)
        return mark

    def exam_result(self, exam: Assignment, window: Terms) -> AssignmentResult:
        """Counts only what was submitted since the learner started."""
        data, marks = self.data, []
        sitting = data.sittings.get((self.enrolment_id, exam.id))
        terms = sitting.terms(window) if sitting else window
        for slot, marking in zip(exam.slots, data.markings[id(exam)], strict=True):
            override = data.overrides.get((self.enrolment_id, slot.id))
            if exam.holds_results and not data.for_staff:
                override = None
            if sitting:
                slug = sitting.exercises.get(slot.id)
                own = [x for x in self.submissions[slug] if x.received_at >= sitting.started_at]
                marks.append(calculate_mark(slot, slug, own, terms, override, marking.get(slug)))
            else:
                shown = slot if data.for_staff else slot.blank()
                marks.append(calculate_mark(shown, shown.exercise, (), terms, override))
        return AssignmentResult(exam, terms, tuple(marks), sitting)


def replaced_pick_rank(mark: Mark) -> tuple[Decimal, bool]:
    """Ranks the marks of a pick and of those that it replaced. Unmarked work may yet be best."""
    waiting = mark.manual.scheme.manual_points if mark.manual and mark.manual.waiting else None
    best_case = (mark.automatic or 0) + waiting if waiting else mark.earned
    return best_case or Decimal(0), bool(waiting)


def load_hand_marking(
    enrolment_filter: ColumnElement[bool],
    assignments: Sequence[Assignment],
    slugs: Collection[str],
    course: Course,
    connection: Connection,
    for_staff: bool,
) -> list[list[dict[str | None, HandMarking]]]:
    """Returns, for each slot of each assignment, how its exercises are marked by hand.

    An exercise with nothing to mark is left out. If there are only those, no review is read.
    """
    own = {slug for assignment in assignments for slug in assignment.course_copy.points}
    marked = slugs if any(assignment.style_points for assignment in assignments) else own
    reviews = (
        load_review_points(enrolment_filter, course.key, sorted(marked), connection)
        if marked
        else {}
    )

    def markings(assignment: Assignment) -> Iterator[dict[str | None, HandMarking]]:
        is_released = assignment.released_at is not None
        visible = reviews if for_staff or is_released else {}
        for slot in assignment.slots:
            yield {
                slug: HandMarking(scheme, visible, is_released)
                for slug in ([slot.exercise] if slot.exercise else marked)
                if (scheme := make_scheme(assignment, slot, slug))
            }

    return [list(markings(assignment)) for assignment in assignments]


def load_overrides(
    enrolment_filter: ColumnElement[bool], connection: Connection
) -> dict[tuple[int, int], Override]:
    """Returns the overrides, keyed by (enrolment id, slot id)."""
    rows = connection.execute(select(overrides).join(enrolments).where(enrolment_filter))
    return {
        (x.enrolment_id, x.slot_id): Override(x.points, x.reason, x.author, x.made_at) for x in rows
    }
