"""The queue is the gradings table: a row goes from queued to running to done.

Claiming a row leases it. Each claim counts one more try, and only a job that bears the row's
count can change it, so a worker that was given up for dead cannot store a second verdict.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from functools import lru_cache

from sqlalchemy import Connection, Executable, and_, bindparam, func, or_, select, tuple_

from app.db.columns import now
from app.db.tables import gradings, submissions
from grader.report import Report

LEASE = timedelta(seconds=20)
MAX_TRIES = 5


@dataclass(frozen=True)
class Job:
    """A claimed grading."""

    id: int
    tries: int
    submission_id: int
    exercise: str
    code: str
    seed: int


QUEUED = gradings.c.status == "queued"
RUNNING = gradings.c.status == "running"
HELD = and_(RUNNING, gradings.c.id == bindparam("job"), gradings.c.tries == bindparam("held"))

SUBMITTED = select(*submissions.c["exercise", "code", "seed"]).filter_by(id=bindparam("id"))
CHANGE_HELD = gradings.update().where(HELD)

mine = gradings.alias("mine")
PLACE = (
    select(func.count())
    .select_from(mine)
    .join(gradings, tuple_(*gradings.c["priority", "id"]) <= tuple_(*mine.c["priority", "id"]))
    .where(QUEUED, mine.c.submission_id == bindparam("submission"), mine.c.current)
    .where(or_(mine.c.slow, ~gradings.c.slow))
)


def new_grading(submission_id: int, priority: int, *, current: bool = True) -> dict[str, object]:
    """The row that queues a submission."""
    return {
        "submission_id": submission_id,
        "current": current,
        "status": "queued",
        "priority": priority,
        "slow": False,
        "tries": 0,
        "queued_at": now(),
    }


@lru_cache(maxsize=64)
def claim_statement(slow_too: bool, avoid: frozenset[str]) -> Executable:
    waiting = gradings.alias("waiting")
    first = select(waiting.c.id).filter_by(status="queued").order_by("priority", "id").limit(1)
    if not slow_too:
        first = first.where(~waiting.c.slow)
    if avoid:
        exercise = select(submissions.c.exercise).filter_by(id=waiting.c.submission_id)
        first = first.where(exercise.scalar_subquery().not_in(avoid))
    return (
        gradings.update()
        .where(gradings.c.id == first.with_for_update(skip_locked=True).scalar_subquery())
        .values(status="running", tries=gradings.c.tries + 1)
        .returning(*gradings.c["id", "tries", "submission_id"])
    )


def claim(
    connection: Connection, *, slow_too: bool = True, avoid: frozenset[str] = frozenset()
) -> Job | None:
    """Leases the grading whose turn it is, passing over those of the exercises to `avoid`."""
    row = connection.execute(
        claim_statement(slow_too, avoid), {"lease_until": now() + LEASE}
    ).first()
    if row is None:
        return None
    return Job(*row, *connection.execute(SUBMITTED, {"id": row.submission_id}).one())


def finish(job: Job, report: Report, digest: str | None, connection: Connection) -> bool:
    """Stores the report, unless the lease has been lost."""
    outcome = {"verdict": report["verdict"], "score": report["score"], "report": report}
    return update_leased(
        job, connection, status="done", finished_at=now(), digest=digest, **outcome
    )


def requeue(job: Job, connection: Connection) -> None:
    """Returns a job unfinished. It keeps its turn, but the express worker will pass it over."""
    update_leased(job, connection, status="queued", slow=True)


def renew(jobs: Iterable[Job], connection: Connection) -> None:
    for job in jobs:
        update_leased(job, connection, lease_until=now() + LEASE)


def update_leased(job: Job, connection: Connection, **values: object) -> bool:
    held = {"job": job.id, "held": job.tries}
    return connection.execute(CHANGE_HELD, {**held, **values}).rowcount == 1


def queue_position(submission_id: int, connection: Connection) -> int:
    """Where a queued submission stands; 1 is next."""
    return max(connection.execute(PLACE, {"submission": submission_id}).scalar_one(), 1)
