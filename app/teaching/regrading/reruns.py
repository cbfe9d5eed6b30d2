"""Each submission of a regrade, with its verdict before and after."""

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
    """None until it has been graded."""
    score: float | None

    @property
    def worth(self) -> tuple[bool, float, bool]:
        return self.verdict not in NOT_ATTEMPTS, self.score or 0, self.verdict == "passed"


@dataclass(frozen=True)
class Rerun:
    submission_id: int
    received_at: datetime
    learner_id: int
    name: str | None
    """None for a guest."""
    adopted: bool
    digest: str | None
    """Of the exercise as it stood for the re-run."""
    before: GradingOutcome
    after: GradingOutcome

    @property
    def failed(self) -> bool:
        return self.after.verdict == "grader_error"

    @property
    def can_count(self) -> bool:
        """A fault never displaces a verdict, and what is queued again is left to that grading."""
        return not self.failed and None not in (self.before.verdict, self.after.verdict)

    @property
    def differs(self) -> bool:
        return (self.before.verdict, self.before.score) != (self.after.verdict, self.after.score)

    @property
    def lowers(self) -> bool:
        return self.after.worth < self.before.worth


def list_reruns(regrade: Regrade, connection: Connection) -> list[Rerun]:
    """Beside what counts now or, once the regrade is applied, what counted until then."""
    counting = and_(earlier.c.submission_id == submissions.c.id, earlier.c.current)
    query = (
        select(*submissions.c["id", "received_at", "learner_id"], accounts.c.name)
        .add_columns(reruns.c.adopted, gradings.c.digest)
        .add_columns(*earlier.c["id", "verdict", "score"], *gradings.c["id", "verdict", "score"])
        .select_from(RERUN)
        .join(submissions, submissions.c.id == gradings.c.submission_id)
        .join(earlier, earlier.c.id == reruns.c.before_id if regrade.applied_at else counting)
        .outerjoin(accounts, accounts.c.learner_id == submissions.c.learner_id)
        .where(reruns.c.regrade_id == regrade.id)
        .order_by(submissions.c.id)
    )
    return [
        Rerun(
            number,
            received_at,
            who,
            name,
            adopted,
            digest,
            GradingOutcome(*x[:3]),
            GradingOutcome(*x[3:]),
        )
        for number, received_at, who, name, adopted, digest, *x in connection.execute(query)
    ]
