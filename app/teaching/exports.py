"""A gradebook as columns of marks, and as CSV."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from sqlalchemy import Connection, or_, select

from app.course.model import Course
from app.db.tables import gradings, submissions
from app.learning.submissions import GRADED
from app.teaching.assignments import assignments_of
from app.teaching.classes import Class
from app.teaching.gradebook import Gradebook, among, gradebook_of, rows_of
from app.teaching.marks import figure, total_of
from app.teaching.people import HEADER
from app.teaching.rosters import Enrolment, roster_of
from app.teaching.sheets import as_csv

WAITING = (
    select(submissions.c.learner_id)
    .select_from(GRADED)
    .where(or_(gradings.c.verdict.is_(None), gradings.c.verdict == "grader_error"))
)


@dataclass(frozen=True)
class Column:
    """An exercise's marks, an assignment's totals, or the totals of everything."""

    key: str
    title: str
    out_of: Decimal
    marks: dict[int, Decimal | None]
    """By the id of each enrolment that is not withdrawn. None where there is no mark."""

    @property
    def heading(self) -> str:
        return f"{self.title} (out of {figure(self.out_of)})"


@dataclass(frozen=True)
class Export:
    roster: Sequence[Enrolment]
    """With those who have withdrawn."""
    columns: Sequence[Column]
    warning: str = ""

    def as_csv(self) -> str:
        header = [*HEADER, *(column.heading for column in self.columns)]
        rows = (
            [*row.details().values(), *(column.marks.get(row.id) for column in self.columns)]
            for row in self.roster
            if not row.withdrawn
        )
        return as_csv([header, *rows])


def export_of(class_: Class, course: Course, connection: Connection) -> Export:
    book = gradebook_of(class_, course, connection)
    return Export(
        roster=roster_of(class_, connection, withdrawn=True),
        columns=list(columns_of(book, course)),
        warning=warning_for(class_, course, connection),
    )


def warning_for(class_: Class, course: Course, connection: Connection) -> str:
    """Of marks that are waiting on the grader. It reads the work of only those who are waiting."""
    waiting = set(connection.scalars(WAITING))
    roster = [row for row in roster_of(class_, connection) if row.learner_id in waiting]
    rows = rows_of(roster, among(roster), assignments_of(class_, connection), course, connection)
    marks = (mark for row in rows for result in row.results for mark in result.marks)
    count = sum(mark.is_unsettled and not mark.override for mark in marks)
    cause = "work is still being graded, or a check is broken"
    return f"{count} of the marks may yet change: {cause}." if count else ""


def columns_of(book: Gradebook, course: Course) -> Iterator[Column]:
    totals = []
    for i, assignment in enumerate(book.assignments):
        results = {row.enrolment.id: row.results[i] for row in book.rows}
        for j, slot in enumerate(assignment.slots):
            marks = {who: result.marks[j].points for who, result in results.items()}
            title = f"{assignment.title}: {slot.title(course)}"
            yield Column(f"slot-{slot.id}", title, slot.points, marks)
        marks = {who: result.total for who, result in results.items()}
        totals.append(Column(f"total-{assignment.id}", assignment.title, assignment.points, marks))
        yield totals[-1]
    if totals:
        marks = {who: total_of([x.marks[who] for x in totals]) for who in totals[0].marks}
        yield Column("total", "Total", sum((x.out_of for x in totals), Decimal(0)), marks)
