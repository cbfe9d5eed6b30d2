"""Takes a submission in: gives it a seed and a turn, and stores it."""

import hmac
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from sqlalchemy import Connection, bindparam, func, or_, select

from app.db import Database
from app.db.columns import now
from app.db.tables import gradings, learners, submissions
from app.db.user import User
from app.grading import queue
from app.learning.submissions import GRADED, Status, Submission, read_submission

RECENTLY = timedelta(minutes=10)
BACKGROUND = 1_000_000
"""The priority of work that no learner is waiting for. It does not count towards the depth."""

SHARE_OF_DEPTH = (1, 0.75, 0.5)
"""How full the queue may be, by priority, so that those who crowd it are turned away first."""


class QueueFull(Exception):
    pass


class KeyReused(Exception):
    """The idempotency key has been used for other code, or another exercise."""


class SubmissionRefused(Exception):
    """This learner may not submit this exercise now. The message, fit to show, says why."""


@dataclass(frozen=True)
class NewSubmission:
    learner: User
    exercise: str
    code: str
    idempotency_key: str | None = None
    admit: Callable[["NewSubmission", Connection], None] | None = None
    """Called in the transaction that stores it, unless it is a repeat. It may raise Refused."""
    received_at: datetime = field(default_factory=now)
    """Taken before it waits its turn to be stored, so that a rush cannot make it late."""


THEIRS = submissions.c.learner_id == bindparam("learner")
STANDING = select(
    select(func.count())
    .where(queue.QUEUED, gradings.c.priority < BACKGROUND)
    .scalar_subquery()
    .label("waiting"),
    select(func.count())
    .select_from(GRADED)
    .where(THEIRS, submissions.c.received_at > bindparam("since"))
    .where(or_(gradings.c.verdict.is_(None), gradings.c.verdict == "too_slow"))
    .scalar_subquery()
    .label("demands"),
    select(submissions.c.id)
    .select_from(GRADED)
    .where(THEIRS, gradings.c.verdict == "passed")
    .exists()
    .label("has_passed"),
)
LOCK_LEARNER = select(learners.c.id).filter_by(id=bindparam("learner")).with_for_update()
EARLIER = select(submissions.c.id).where(THEIRS).filter_by(idempotency_key=bindparam("key"))
ADD_SUBMISSION = submissions.insert().returning(submissions.c.id)
ADD_GRADING = gradings.insert().returning(gradings.c.id)


def store_submission(
    entry: NewSubmission, db: Database, *, depth: int, claimed: bool = False
) -> tuple[Submission, queue.Job | None]:
    """Stores a submission. If `claimed`, it is leased in the same commit, and its job returned."""
    seed, received_at = hidden_seed(entry.learner, entry.exercise, db), entry.received_at
    with db.write() as connection:
        if earlier := find_by_idempotency_key(entry, connection):
            return earlier, None
        if entry.admit:
            entry.admit(entry, connection)
        priority = queue_priority(entry.learner, depth, connection)
        row = {
            "learner_id": entry.learner.id,
            "exercise": entry.exercise,
            "code": entry.code,
            "seed": seed,
            "received_at": received_at,
            "idempotency_key": entry.idempotency_key,
            "as_guest": entry.learner.is_guest,
        }
        number = connection.execute(ADD_SUBMISSION, row).scalar_one()
        grading = queue.new_grading(number, priority)
        if claimed:
            grading.update(status="running", tries=1, lease_until=now() + queue.LEASE)
        grading_id = connection.execute(ADD_GRADING, grading).scalar_one()
    job = queue.Job(grading_id, 1, number, entry.exercise, entry.code, seed) if claimed else None
    status: Status = "running" if claimed else "queued"
    return Submission(number, entry.exercise, entry.code, received_at, status, None), job


def hidden_seed(learner: User, slug: str, db: Database) -> int:
    """Each learner has hidden data of their own, and the same data every time."""
    digest = hmac.digest(db.secret, f"seed/{learner.id}/{slug}".encode(), "sha256")
    return int.from_bytes(digest[:8]) >> 1


def find_by_idempotency_key(entry: NewSubmission, connection: Connection) -> Submission | None:
    if entry.idempotency_key is None:
        return None
    who = {"learner": entry.learner.id}
    # A retry can reach another web process while the first request is still being stored.
    connection.execute(LOCK_LEARNER, who)
    number = connection.scalar(EARLIER, {**who, "key": entry.idempotency_key})
    earlier = None if number is None else read_submission(entry.learner, number, connection)
    if earlier and (earlier.exercise, earlier.code) != (entry.exercise, entry.code):
        raise KeyReused
    return earlier


def queue_priority(learner: User, depth: int, connection: Connection) -> int:
    """A step back for each recent submission unfinished or too slow, and one for a newcomer.

    So learners take turns however much one of them sends, and a fresh guest gains nothing.
    """
    row = connection.execute(STANDING, {"learner": learner.id, "since": now() - RECENTLY}).one()
    priority: int = row.demands + (not row.has_passed)
    if row.waiting >= depth * SHARE_OF_DEPTH[min(priority, len(SHARE_OF_DEPTH) - 1)]:
        raise QueueFull
    return priority
