"""A gradebook as columns of marks, and as CSV."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from sqlalchemy import Connection, or_, select

from app.course.model import Course
from app.db.tables import gradings, submissions
from app.learning.submissions import GRADED
from app.teaching.assignments.model import list_assignments
from app.teaching.classes import Class
from app.teaching.lms_files.sheets import as_csv
from app.teaching.marks.calculate import format_points, total_points
from app.teaching.marks.gradebook import Gradebook, among, get_gradebook, gradebook_rows
from app.teaching.rosters.person import HEADER
from app.teaching.rosters.roster import Enrolment, get_roster

WAITING = (
    select(submissions.c.learner_id)
    .select_from(GRADED)
    .where(or_(gradings.c.verdict.is_(None), gradings.c.verdict == "grader_error"))
)


@dataclass(frozen=True)
class MarkColumn:
    """An exercise's marks, an assignment's totals, or the totals of everything."""

    key: str
    title: str
    out_of: Decimal
    marks: dict[int, Decimal | None]
    """By the id of each enrolment that is not withdrawn. None where there is no mark."""

    @property
    def heading(self) -> str:
        return f"{self.title} (out of {format_points(self.out_of)})"


@dataclass(frozen=True)
class Export:
    roster: Sequence[Enrolment]
    """With those who have withdrawn."""
    columns: Sequence[MarkColumn]
    warning: str = ""

    def as_csv(self) -> str:
        header = [*HEADER, *(column.heading for column in self.columns)]
        rows = (
            [*row.details().values(), *(column.marks.get(row.id) for column in self.columns)]
            for row in self.roster
            if not row.withdrawn
        )
        return as_csv([header, *rows])


def get_export(class_: Class, course: Course, connection: Connection) -> Export:
    book = get_gradebook(class_, course, connection)
    return Export(
        roster=get_roster(class_, connection, withdrawn=True),
        columns=list(mark_columns(book, course)),
        warning=ungraded_warning(class_, course, connection),
    )


def ungraded_warning(class_: Class, course: Course, connection: Connection) -> str:
    """Of marks that are waiting on the grader. It reads the work of only those who are waiting."""
    waiting = set(connection.scalars(WAITING))
    roster = [row for row in get_roster(class_, connection) if row.learner_id in waiting]
    rows = gradebook_rows(
        roster, among(roster), list_assignments(class_, connection), course, connection
    )
    marks = (mark for row in rows for result in row.results for mark in result.marks)
    count = sum(mark.is_unsettled and not mark.override for mark in marks)
    cause = "work is still being graded, or a check is broken"
    return f"{count} of the marks may yet change: {cause}." if count else ""


def mark_columns(book: Gradebook, course: Course) -> Iterator[MarkColumn]:
    totals = []
    for i, assignment in enumerate(book.assignments):
        results = {row.enrolment.id: row.results[i] for row in book.rows}
        for j, slot in enumerate(assignment.slots):
            marks = {who: result.marks[j].points for who, result in results.items()}
            title = f"{assignment.title}: {slot.title(course)}"
            yield MarkColumn(f"slot-{slot.id}", title, slot.points, marks)
        marks = {who: result.total for who, result in results.items()}
        totals.append(
            MarkColumn(f"total-{assignment.id}", assignment.title, assignment.points, marks)
        )
        yield totals[-1]
    if totals:
        marks = {who: total_points([x.marks[who] for x in totals]) for who in totals[0].marks}
        yield MarkColumn("total", "Total", sum((x.out_of for x in totals), Decimal(0)), marks)
