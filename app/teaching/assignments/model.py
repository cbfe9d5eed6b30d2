"""Assignments, with their slots and extensions, and the queries that load them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from decimal import Decimal
from typing import NamedTuple
from zoneinfo import ZoneInfo

from sqlalchemy import ColumnElement, Connection, func, select

from app.course.model import Course, Topic
from app.db.tables import (
    assignments,
    classes,
    earlier_terms,
    enrolments,
    extensions,
    pool_exercises,
    sittings,
    slots,
)
from app.errors import UserError
from app.teaching.assignments.course_copy import CourseCopy, load_course_copies
from app.teaching.assignments.deadlines import EarlierTerms, Terms
from app.teaching.classes import Class

UNSAVED = 0
"""The id of an assignment or slot that has not been stored yet."""


@dataclass(frozen=True)
class Slot:
    """A column of the gradebook: one exercise, a pick from a topic, or a draw from a pool."""

    points: Decimal
    exercise: str | None = None
    lesson: str | None = None
    topic: str | None = None
    id: int = UNSAVED
    pool: str | None = None
    draw: int | None = None
    """Which of several draws from the pool this is, from 1. None if there is only one."""
    choices: tuple[str, ...] = ()
    """The pool's exercises, sorted."""

    @property
    def subject(self) -> tuple[object, ...]:
        """What the slot assigns. Two slots with the same subject are the same column."""
        return self.exercise, self.lesson, self.topic, self.pool, self.draw

    def blank(self) -> "Slot":
        """Returns the slot with only its points, for a learner who may not know its exercise."""
        return Slot(self.points, id=self.id)

    def find_topic(self, course: Course) -> Topic | None:
        """Returns the topic of a pick slot. None for an exercise slot, or a removed topic."""
        lesson = course.lesson_keyed(self.lesson)
        return next((x for x in lesson.topics if x.key == self.topic), None) if lesson else None

    def title(self, course: Course) -> str:
        if self.exercise:
            return exercise_title(self.exercise, course)
        if self.pool:
            return f"Pool {self.pool}" + (f", draw {self.draw}" if self.draw else "")
        if not self.lesson:
            return "An exercise that is not open to you"
        topic = self.find_topic(course)
        return f"Pick: {topic.title if topic else self.topic}"


@dataclass(frozen=True)
class Extension:
    """The extra days and extra attempts that one learner has for one assignment."""

    days: int
    attempts: int
    withdrawn: bool = False
    """True if the learner has withdrawn from the class."""


class LateDayPolicy(NamedTuple):
    """A class's budget of late days for each learner, and its usual limit for one assignment."""

    budget: int = 0
    limit: int = 0


NO_LATE_DAYS = LateDayPolicy()


@dataclass(frozen=True)
class Exam:
    """What makes an assignment a timed exam. Its terms give the window in which to start."""

    minutes: int
    holds_results: bool = False
    last_end: datetime | None = None
    """When the last sitting so far ends, or None if nobody has started."""


@dataclass(frozen=True)
class Assignment:
    class_id: int
    title: str
    terms: Terms
    slots: tuple[Slot, ...]
    lesson: str | None = None
    """The key of the level that was assigned, or None for a list of exercises."""
    held: bool = False
    """True if the model solutions are hidden until the last closing time."""
    extensions: Mapping[int, Extension] = field(default_factory=dict)
    """Keyed by enrolment id."""
    id: int = UNSAVED
    earlier_terms: Mapping[int | None, Sequence[EarlierTerms]] = field(default_factory=dict)
    """Keyed by enrolment id, or by None for the whole class's."""
    hints: bool | None = None
    """The instructor's choice about automatic hints, or None for the default."""
    style_points: Decimal | None = None
    """The part of each slot's points that is given by hand, for code style."""
    released_at: datetime | None = None
    """When the reviews and any held results were released, or None while they are hidden."""
    exam: Exam | None = None
    late_day_policy: LateDayPolicy = NO_LATE_DAYS
    own_late_day_limit: int | None = None
    """None to use the class's limit."""
    course_copy: CourseCopy = field(default_factory=CourseCopy)

    @property
    def late_day_limit(self) -> int:
        """The most late days that a learner can spend on this."""
        (budget, usual), own = self.late_day_policy, self.own_late_day_limit
        return 0 if self.exam else min(budget, usual if own is None else own)

    @property
    def holds_results(self) -> bool:
        """True while learners may not see this exam's verdicts and marks."""
        return bool(self.exam and self.exam.holds_results and not self.released_at)

    @property
    def allows_hints(self) -> bool:
        return not self.terms.cap if self.hints is None else self.hints

    @property
    def url(self) -> str:
        return f"/teach/classes/{self.class_id}/assignments/{self.id}"

    @property
    def points(self) -> Decimal:
        return sum((slot.points for slot in self.slots), Decimal(0))

    @property
    def pick_lessons(self) -> list[str]:
        """The keys of the levels from which its slots take picks."""
        return sorted({slot.lesson for slot in self.slots if slot.lesson})

    def terms_for(self, enrolment_id: int) -> Terms:
        """Returns one learner's terms, including any extension."""
        terms = self.terms
        if extension := self.extensions.get(enrolment_id):
            terms = terms.extended(extension.days, extension.attempts)
        # The sort is stable, so a learner's own terms come before the class's of the same moment.
        earlier = [x for key in (enrolment_id, None) for x in self.earlier_terms.get(key, ())]
        earlier.sort(key=lambda x: x.replaced_at)
        return replace(terms, earlier=tuple(earlier)) if earlier else terms

    @property
    def longest_terms(self) -> Terms:
        """The terms with the latest closing time. Withdrawn learners' extensions are ignored."""
        days = (x.days for x in self.extensions.values() if not x.withdrawn)
        terms = self.terms.extended(max(days, default=0)).with_late_days(self.late_day_limit)
        if self.exam and self.exam.last_end:
            return replace(terms, closes_at=max(terms.closes_at, self.exam.last_end))
        return terms

    def is_over(self, moment: datetime) -> bool:
        """True if the assignment has closed for everyone, even with an extension or late days."""
        return self.longest_terms.phase(moment) == "closed"

    def is_in_force(self, moment: datetime) -> bool:
        """True until the assignment is over, and any results that it holds have been released."""
        has_results = bool(self.exam and self.exam.last_end)
        return not self.is_over(moment) or (self.holds_results and has_results)


def list_assignments(class_: Class, connection: Connection) -> list[Assignment]:
    return query_assignments(assignments.c.class_id == class_.id, connection)


def find_assignment(assignment_id: int, connection: Connection) -> Assignment | None:
    return next(iter(query_assignments(assignments.c.id == assignment_id, connection)), None)


def reload_assignment(assignment: Assignment, connection: Connection) -> Assignment:
    """Reads the assignment from the database again. Raises UserError if it has been deleted."""
    if stored := find_assignment(assignment.id, connection):
        return stored
    raise UserError(f"{assignment.title} has just been deleted.")


def query_assignments(condition: ColumnElement[bool], connection: Connection) -> list[Assignment]:
    """Returns the assignments that match `condition`, ordered by due time."""
    query = select(assignments, *classes.c["time_zone", "late_days", "late_day_limit"])
    query = query.join_from(assignments, classes).where(condition)
    rows = connection.execute(query.order_by(assignments.c.due_at, assignments.c.id)).all()
    if not rows:
        return []
    ids = [row.id for row in rows]
    slots_by_id, extensions_by_id = load_slots(ids, connection), load_extensions(ids, connection)
    earlier_by_id = load_earlier_terms(ids, connection)
    with_picks = [x for x in ids if any(slot.lesson for slot in slots_by_id[x])]
    copies = load_course_copies(ids, with_picks, connection)
    last_ends = load_last_ends([row.id for row in rows if row.exam_minutes], connection)
    return [
        Assignment(
            x.class_id,
            x.title,
            Terms(ZoneInfo(x.time_zone), x.opens_at, x.due_at, x.closes_at, x.penalty, x.cap),
            tuple(slots_by_id[x.id]),
            x.lesson,
            x.held,
            extensions_by_id[x.id],
            x.id,
            earlier_by_id[x.id],
            x.hints,
            x.style_points,
            x.released_at,
            x.exam_minutes and Exam(x.exam_minutes, x.holds_results, last_ends.get(x.id)),
            LateDayPolicy(x.late_days, x.late_day_limit),
            x.own_late_day_limit,
            copies[x.id],
        )
        for x in rows
    ]


def load_slots(ids: list[int], connection: Connection) -> Mapping[int, list[Slot]]:
    """Returns the slots in order, keyed by assignment id."""
    query = select(slots).where(slots.c.assignment_id.in_(ids)).order_by(slots.c.position)
    rows, found = connection.execute(query).all(), defaultdict(list)
    pools = defaultdict(list)
    if pooled := {x.assignment_id for x in rows if x.pool}:
        members = select(pool_exercises).where(pool_exercises.c.assignment_id.in_(pooled))
        for x in connection.execute(members):
            pools[x.assignment_id, x.pool].append(x.exercise)
    for x in rows:
        choices = tuple(sorted(pools[x.assignment_id, x.pool]))
        slot = Slot(x.points, x.exercise, x.lesson, x.topic, x.id, x.pool, x.draw, choices)
        found[x.assignment_id].append(slot)
    return found


def load_last_ends(ids: list[int], connection: Connection) -> Mapping[int, datetime]:
    """Returns when the last sitting ends, for each of these exams that has one."""
    query = select(sittings.c.assignment_id, func.max(sittings.c.ends_at))
    query = query.where(sittings.c.assignment_id.in_(ids)).group_by(sittings.c.assignment_id)
    return {row[0]: row[1] for row in connection.execute(query)} if ids else {}


def load_extensions(ids: list[int], connection: Connection) -> Mapping[int, dict[int, Extension]]:
    """Returns the extensions, keyed by assignment id and then by enrolment id."""
    query = select(extensions, enrolments.c.withdrawn).join_from(extensions, enrolments)
    found: defaultdict[int, dict[int, Extension]] = defaultdict(dict)
    for x in connection.execute(query.where(extensions.c.assignment_id.in_(ids))):
        found[x.assignment_id][x.enrolment_id] = Extension(x.days, x.attempts, x.withdrawn)
    return found


def load_earlier_terms(
    ids: list[int], connection: Connection
) -> Mapping[int, dict[int | None, list[EarlierTerms]]]:
    """Returns the earlier terms, keyed by assignment id and then by enrolment id."""
    query = select(earlier_terms).where(earlier_terms.c.assignment_id.in_(ids))
    found: defaultdict[int, dict[int | None, list[EarlierTerms]]] = defaultdict(dict)
    for x in connection.execute(query):
        terms = EarlierTerms(x.replaced_at, x.opens_at, x.closes_at, x.cap)
        found[x.assignment_id].setdefault(x.enrolment_id, []).append(terms)
    return found


def exam_url(exam: Assignment, course: Course) -> str:
    """Returns the address of the page on which a learner starts and finishes an exam."""
    return f"{course.prefix}/assignments/exams/{exam.id}"


def exercise_title(slug: str, course: Course) -> str:
    """Returns an exercise's title, or its slug if it is no longer in the course."""
    return page.title if (page := course.exercises.get(slug)) else slug
