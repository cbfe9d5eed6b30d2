"""Turns a gradebook into columns of marks, and writes them as CSV."""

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

LEARNERS_WITH_UNGRADED_WORK = (
    select(submissions.c.learner_id)
    .select_from(GRADED)
    .where(or_(gradings.c.verdict.is_(None), gradings.c.verdict == "grader_error"))
)


@dataclass(frozen=True)
class MarkColumn:
    """The marks for one exercise, the totals for one assignment, or the overall totals."""

    key: str
    title: str
    out_of: Decimal
    marks: dict[int, Decimal | None]
    """The mark, or None, by enrolment id. Withdrawn enrolments are left out."""

    @property
    def heading(self) -> str:
        return f"{self.title} (out of {format_points(self.out_of)})"


@dataclass(frozen=True)
class GradebookExport:
    """A class's roster and marks, ready to write as CSV or to fill into an LMS's file."""

    roster: Sequence[Enrolment]
    """Includes withdrawn enrolments."""
    columns: Sequence[MarkColumn]
    warning: str = ""

    def as_csv(self) -> str:
        header = [*HEADER, *(column.heading for column in self.columns)]
        rows = (
            [
                *enrolment.details().values(),
                *(column.marks.get(enrolment.id) for column in self.columns),
            ]
            for enrolment in self.roster
            if not enrolment.withdrawn
        )
        return as_csv([header, *rows])


def get_export(class_: Class, course: Course, connection: Connection) -> GradebookExport:
    gradebook = get_gradebook(class_, course, connection)
    return GradebookExport(
        roster=get_roster(class_, connection, withdrawn=True),
        columns=list(mark_columns(gradebook, course)),
        warning=ungraded_warning(class_, course, connection),
    )


def ungraded_warning(class_: Class, course: Course, connection: Connection) -> str:
    """Returns a warning if any marks depend on ungraded submissions, and otherwise "".

    To stay quick, it calculates marks only for the learners who have such submissions.
    """
    waiting = set(connection.scalars(LEARNERS_WITH_UNGRADED_WORK))
    roster = [
        enrolment for enrolment in get_roster(class_, connection) if enrolment.learner_id in waiting
    ]
    rows = gradebook_rows(
        roster, among(roster), list_assignments(class_, connection), course, connection
    )
    marks = (mark for row in rows for result in row.results for mark in result.marks)
    count = sum(mark.is_unsettled and not mark.override for mark in marks)
    cause = "work is still being graded, or a check is broken"
    return f"{count} of the marks may yet change: {cause}." if count else ""


def mark_columns(gradebook: Gradebook, course: Course) -> Iterator[MarkColumn]:
    """Yields each assignment's exercise columns and its total, and finally the overall total."""
    totals = []
    for i, assignment in enumerate(gradebook.assignments):
        results = {row.enrolment.id: row.results[i] for row in gradebook.rows}
        for j, slot in enumerate(assignment.slots):
            marks = {
                enrolment_id: result.marks[j].points for enrolment_id, result in results.items()
            }
            title = f"{assignment.title}: {slot.title(course)}"
            yield MarkColumn(f"slot-{slot.id}", title, slot.points, marks)
        marks = {enrolment_id: result.total for enrolment_id, result in results.items()}
        totals.append(
            MarkColumn(f"total-{assignment.id}", assignment.title, assignment.points, marks)
        )
        yield totals[-1]
    if totals:
        marks = {
            enrolment_id: total_points([total.marks[enrolment_id] for total in totals])
            for enrolment_id in totals[0].marks
        }
        yield MarkColumn(
            "total", "Total", sum((total.out_of for total in totals), Decimal(0)), marks
        )
