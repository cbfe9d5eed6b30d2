"""Submissions as marking sees them: when each came and how it went, without code or report."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, select

from app.db.tables import enrolments, gradings, submissions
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
)


class SubmissionRecord(NamedTuple):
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


class SubmissionIndex:
    """Those of many learners, read in one query."""

    def __init__(
        self,
        whose: ColumnElement[bool],
        slugs: Collection[str],
        connection: Connection,
        instead: Outcomes,
    ) -> None:
        """`whose` is a condition on enrolments."""
        # An expression has no index. Or SQLite reads everyone's work at an exercise to find one's.
        wanted = submissions.c.exercise.concat("").in_(sorted(slugs))
        # Plain tuples, since the garbage collector soon stops looking at those.
        self._sent: defaultdict[int, list[tuple[Any, ...]]] = defaultdict(list)
        self._instead = instead
        for row in connection.execute(SENT.where(whose, wanted)):
            self._sent[row[0]].append(row[1:])

    def by(self, enrolment_id: int) -> Mapping[str | None, list[SubmissionRecord]]:
        """For each exercise, oldest first."""
        found: defaultdict[str | None, list[SubmissionRecord]] = defaultdict(list)
        for slug, number, received_at, as_guest, first, *outcome in sorted(
            self._sent[enrolment_id]
        ):
            verdict, score = self._instead.get(number, outcome)
            found[slug].append(
                SubmissionRecord(number, received_at, as_guest, first, verdict, score)
            )
        return found
