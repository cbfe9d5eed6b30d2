"""Loads each submission of a regrade, with its verdict and score before and after."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, and_, select

from app.db.tables import accounts, gradings, reruns, submissions
from app.teaching.regrading.regrades import RERUN, Regrade
from grader.report import NOT_ATTEMPTS, Verdict

earlier = gradings.alias("earlier")


class GradingOutcome(NamedTuple):
    grading_id: int
    verdict: Verdict | None
    """None until the grading has finished."""
    score: float | None

    @property
    def sort_key(self) -> tuple[bool, float, bool]:
        """Orders outcomes from worst to best: by being an attempt, by score, then by passing."""
        return self.verdict not in NOT_ATTEMPTS, self.score or 0, self.verdict == "passed"


@dataclass(frozen=True)
class Rerun:
    """One submission that a regrade runs again."""

    submission_id: int
    received_at: datetime
    learner_id: int
    name: str | None
    """The learner's name, or None for a guest."""
    adopted: bool
    """True if the regrade has been applied, and made the new grading current."""
    digest: str | None
    """The digest of the version of the exercise that the rerun used."""
    before: GradingOutcome
    after: GradingOutcome

    @property
    def failed(self) -> bool:
        return self.after.verdict == "grader_error"

    @property
    def can_count(self) -> bool:
        """True if the new grading may replace the old one.

        A grader error never replaces a grading. Nor is a grading replaced while it is unfinished:
        the submission has been queued again, and that grading will decide its verdict.
        """
        return not self.failed and None not in (self.before.verdict, self.after.verdict)

    @property
    def differs(self) -> bool:
        return (self.before.verdict, self.before.score) != (self.after.verdict, self.after.score)

    @property
    def lowers(self) -> bool:
        return self.after.sort_key < self.before.sort_key


def list_reruns(
    regrade: Regrade, connection: Connection, learner_ids: Collection[int] | None = None
) -> list[Rerun]:
    """Returns a regrade's reruns, or only those of some learners, in order of submission.

    `before` is the current grading or, once the regrade is applied, the grading that was current
    until then.
    """
    is_current = and_(earlier.c.submission_id == submissions.c.id, earlier.c.current)
    query = (
        select(*submissions.c["id", "received_at", "learner_id"], accounts.c.name)
        .add_columns(reruns.c.adopted, gradings.c.digest)
        .add_columns(*earlier.c["id", "verdict", "score"], *gradings.c["id", "verdict", "score"])
        .select_from(RERUN)
        .join(submissions, submissions.c.id == gradings.c.submission_id)
        .join(earlier, earlier.c.id == reruns.c.before_id if regrade.applied_at else is_current)
        .outerjoin(accounts, accounts.c.learner_id == submissions.c.learner_id)
        .where(reruns.c.regrade_id == regrade.id)
        .order_by(submissions.c.id)
    )
    if learner_ids is not None:
        query = query.where(submissions.c.learner_id.in_(learner_ids))
    return [
        Rerun(
            submission_id,
            received_at,
            learner_id,
            name,
            adopted,
            digest,
            GradingOutcome(*x[:3]),
            GradingOutcome(*x[3:]),
        )
        for submission_id, received_at, learner_id, name, adopted, digest, *x in connection.execute(
            query
        )
    ]
