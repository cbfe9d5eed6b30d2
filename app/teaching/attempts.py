"""Submissions as marking sees them: when each came and how it went, without code or report."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, select

from app.db.class_tables import enrolments
from app.db.tables import gradings, submissions
from app.learning.submissions import GRADED
from grader.report import NOT_ATTEMPTS, Verdict

Outcomes = Mapping[int, tuple[Verdict | None, float | None]]
"""A verdict and a score for each of some submissions, by id."""

earliest = gradings.alias("earliest")
FIRST_VERDICT = (
    select(earliest.c.verdict)
    .where(earliest.c.submission_id == submissions.c.id)
    .order_by(earliest.c.id)
    .limit(1)
    .scalar_subquery()
)
SENT = (
    select(enrolments.c.id, *submissions.c["exercise", "id", "received_at", "as_guest"])
    .add_columns(FIRST_VERDICT, gradings.c.verdict, gradings.c.score)
    .select_from(GRADED.join(enrolments, enrolments.c.learner_id == submissions.c.learner_id))
    .order_by(submissions.c.id)
)


class Attempt(NamedTuple):
    id: int
    """Its submission's."""
    received_at: datetime
    as_guest: bool
    first_verdict: Verdict | None
    verdict: Verdict | None
    """None until it has been graded."""
    score: float | None

    @property
    def is_charged(self) -> bool:
        """Whether it counts against a cap. What was once called no attempt stays free."""
        return self.verdict not in NOT_ATTEMPTS and self.first_verdict not in NOT_ATTEMPTS


def attempts_by(
    whose: ColumnElement[bool], slugs: Collection[str], connection: Connection, instead: Outcomes
) -> dict[tuple[int, str], list[Attempt]]:
    """By enrolment and exercise, oldest first. `whose` is a condition on enrolments."""
    found = defaultdict(list)
    for row in connection.execute(SENT.where(whose, submissions.c.exercise.in_(sorted(slugs)))):
        enrolment_id, slug, number, received_at, as_guest, first, verdict, score = row
        outcome = instead.get(number, (verdict, score))
        found[enrolment_id, slug].append(Attempt(number, received_at, as_guest, first, *outcome))
    return dict(found)
