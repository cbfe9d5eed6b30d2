"""The submissions that ended in `grader_error`, for those who can mend the cause."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, literal, select

from app.course.model import Course
from app.db.tables import accounts, gradings, reruns, submissions
from app.learning.submissions import GRADED
from app.teaching.regrading.regrades import RERUN, Regrade

# Written into the statement, or a prepared one could not use the index of these.
FAULTY = gradings.c.verdict == literal("grader_error", literal_execute=True)


class UngradedSubmission(NamedTuple):
    submission_id: int
    received_at: datetime
    name: str | None
    """None for a guest."""


@dataclass(frozen=True)
class GraderErrorGroup:
    exercise: str
    text: str
    casualties: list[UngradedSubmission]
    """Newest first."""


def count_ungraded(course: Course, connection: Connection) -> int:
    """Not those whose exercise has left the course: nobody could mend them."""
    query = select(submissions.c.exercise).select_from(GRADED).where(FAULTY)
    return sum(slug in course.exercises for slug in connection.scalars(query))


def list_grader_errors(
    connection: Connection, regrade: Regrade | None = None
) -> list[GraderErrorGroup]:
    """Those that stand now, or else those met by a regrade. The latest comes first."""
    source = RERUN.join(submissions) if regrade else GRADED
    query = (
        select(submissions.c.exercise, gradings.c.report)
        .add_columns(*submissions.c["id", "received_at"], accounts.c.name)
        .select_from(source.outerjoin(accounts, accounts.c.learner_id == submissions.c.learner_id))
        .where(FAULTY, *([reruns.c.regrade_id == regrade.id] if regrade else []))
        .order_by(submissions.c.id.desc())
    )
    found = defaultdict(list)
    for slug, report, *casualty in connection.execute(query):
        found[slug, printable_text(report.get("fault", ""))].append(UngradedSubmission(*casualty))
    return [GraderErrorGroup(slug, text, casualties) for (slug, text), casualties in found.items()]


def printable_text(characters: Iterable[str]) -> str:
    """A fault can quote anything: a NUL, half a surrogate pair, or a terminal's escape codes."""
    return "".join(x if x.isprintable() or x in "\n\t" else ascii(x)[1:-1] for x in characters)
