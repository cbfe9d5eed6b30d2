"""The grading queue, kept in the gradings table: a row goes from queued to running to done.

Claiming a row leases it and adds one to its `tries`. Only the job with the same `tries` can then
update the row, so a worker whose lease has expired cannot store a second verdict.
"""

from collections.abc import Iterable
from concurrent.futures import Future
from dataclasses import dataclass
from datetime import timedelta
from functools import lru_cache
from typing import Any

from sqlalchemy import Connection, Executable, Select, and_, bindparam, func, or_, select, tuple_

from app.course.model import CourseKey
from app.db.columns import now
from app.db.tables import gradings, submissions
from app.grading.outputs import store_outputs, without_outputs
from grader.exercise import Files
from grader.report import Report

LEASE = timedelta(seconds=20)
MAX_TRIES = 5

ExerciseName = tuple[CourseKey, str]
"""A course and a slug."""


@dataclass(frozen=True)
class Job:
    """A grading that a worker has claimed, with the submission's code and seed."""

    id: int
    tries: int
    submission_id: int
    course: CourseKey
    exercise: str
    code: str
    seed: int
    files: Files | None = None
    tier: int = 0
    prepared: bytes = b""
    """The hidden cases, if they were prepared when the learner opened the exercise."""
    being_stored: "Future[Job | None] | None" = None
    """Set if grading may begin while the rows are being stored. The ids are not known yet."""

    def stored(self) -> "Job | None":
        """Waits until the job's rows are stored, and returns it with their ids. None on failure."""
        return self.being_stored.result() if self.being_stored else self


QUEUED = gradings.c.status == "queued"
RUNNING = gradings.c.status == "running"
LEASED = and_(
    RUNNING, gradings.c.id == bindparam("job"), gradings.c.tries == bindparam("job_tries")
)

JOB_INPUTS = select(*submissions.c["course", "exercise", "code", "seed", "files"]).filter_by(
    id=bindparam("id")
)
UPDATE_LEASED = gradings.update().where(LEASED)

target = gradings.alias("target")
QUEUE_POSITION = (
    select(func.count())
    .select_from(target)
    .join(gradings, tuple_(*gradings.c["priority", "id"]) <= tuple_(*target.c["priority", "id"]))
    .where(QUEUED, target.c.submission_id == bindparam("submission"), target.c.current)
    .where(gradings.c.tier == target.c.tier)
)


def new_grading(submission_id: int, priority: int, *, current: bool = True) -> dict[str, object]:
    """Returns the gradings row that queues a submission. A lower `priority` is graded first."""
    return {
        "submission_id": submission_id,
        "current": current,
        "status": "queued",
        "priority": priority,
        "tries": 0,
        "queued_at": now(),
    }


def first_waiting(
    tier: int, avoid: frozenset[ExerciseName], avoid_courses: frozenset[CourseKey]
) -> Select[Any]:
    waiting = gradings.alias("waiting")
    first = select(waiting.c.id).filter_by(status="queued", tier=tier)
    first = first.order_by("priority", "id").limit(1)
    avoided = [submissions.c.course == key for key in avoid_courses]
    avoided += [(submissions.c.course == key) & (submissions.c.exercise == x) for key, x in avoid]
    if avoided:
        is_avoided = select(or_(*avoided)).where(submissions.c.id == waiting.c.submission_id)
        first = first.where(~is_avoided.scalar_subquery())
    return first


def has_claimable(connection: Connection, avoid: frozenset[ExerciseName]) -> bool:
    """True if a grading of any other exercise is waiting in tier 0."""
    return connection.scalar(first_waiting(0, avoid, frozenset())) is not None


@lru_cache(maxsize=64)
def claim_statement(
    tier: int, avoid: frozenset[ExerciseName], avoid_courses: frozenset[CourseKey]
) -> Executable:
    first = first_waiting(tier, avoid, avoid_courses)
    return (
        gradings.update()
        .where(gradings.c.id == first.with_for_update(skip_locked=True).scalar_subquery())
        .values(status="running", tries=gradings.c.tries + 1)
        .returning(*gradings.c["id", "tries", "submission_id"])
    )


def claim(
    connection: Connection,
    *,
    tier: int = 0,
    avoid: frozenset[ExerciseName] = frozenset(),
    avoid_courses: frozenset[CourseKey] = frozenset(),
) -> Job | None:
    """Leases the first grading of a tier, skipping the exercises and courses to avoid."""
    row = connection.execute(
        claim_statement(tier, avoid, avoid_courses), {"lease_until": now() + LEASE}
    ).first()
    if row is None:
        return None
    inputs = connection.execute(JOB_INPUTS, {"id": row.submission_id}).one()
    return Job(**row._asdict(), **inputs._asdict(), tier=tier)


def finish(job: Job, report: Report, digest: str | None, connection: Connection) -> bool:
    """Stores the job's report. Returns False, and stores nothing, if the job has lost its lease."""
    outcome = {key: report.get(key) for key in ("verdict", "score", "behaviour")}
    outcome |= {"digest": digest, "report": without_outputs(report)}
    outcome |= {"status": "done", "finished_at": now()}
    if not (stored := job.stored()) or not update_leased(stored, connection, **outcome):
        return False
    store_outputs(stored.id, stored.submission_id, report, connection)
    return True


def requeue(job: Job, connection: Connection) -> None:
    """Requeues a job at its old position."""
    update_leased(job, connection, status="queued")


def give_way(job: Job, tier: int, connection: Connection) -> None:
    """Requeues a job in a later tier. It has not failed, so it gets its try back."""
    update_leased(job, connection, status="queued", tier=tier, tries=job.tries - 1)


def renew(jobs: Iterable[Job], connection: Connection) -> None:
    for job in jobs:
        update_leased(job, connection, lease_until=now() + LEASE)


def update_leased(job: Job, connection: Connection, **values: object) -> bool:
    """Updates the job's row if the job still has the lease. Returns True if it did."""
    if not (stored := job.stored()):
        return False
    lease = {"job": stored.id, "job_tries": stored.tries}
    return connection.execute(UPDATE_LEASED, {**lease, **values}).rowcount == 1


def queue_position(submission_id: int, connection: Connection) -> int:
    """Returns a queued submission's position in the queue, where 1 is next."""
    return max(connection.execute(QUEUE_POSITION, {"submission": submission_id}).scalar_one(), 1)
