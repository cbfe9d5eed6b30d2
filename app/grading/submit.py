"""Stores a new submission with its seed, and queues it with a priority."""

import hmac
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from sqlalchemy import Connection, bindparam, func, or_, select

from app.course.model import CourseKey
from app.db import Database
from app.db.columns import now
from app.db.tables import IS_HELD, gradings, learners, submissions
from app.db.user import User
from app.grading import queue
from app.learning.submissions import GRADED, Status, Submission, read_submission
from grader.exercise import Files

RECENT_WINDOW = timedelta(minutes=10)
BACKGROUND = 1_000_000
"""The priority of gradings that no learner waits for. The depth limit does not count them."""

DEPTH_SHARE_BY_PRIORITY = (1, 0.75, 0.5)
"""The share of the depth limit open to priority 0, 1, and 2 or more.

Learners who submit a lot have higher numbers, so they are refused first as the queue fills.
"""


class QueueFull(Exception):
    """The queue is too long to accept a submission at this learner's priority."""


class KeyReused(Exception):
    """The idempotency key was already used for different code or a different exercise."""


class SubmissionRefused(Exception):
    """The learner may not submit this exercise now. The message says why, and can be shown."""


@dataclass(frozen=True)
class NewSubmission:
    learner: User
    course: CourseKey
    exercise: str
    code: str
    idempotency_key: str | None = None
    admit: Callable[["NewSubmission", Connection], None] | None = None
    """Applies the class's rules in the storing transaction, and may raise SubmissionRefused.

    It is not called for a request that repeats an idempotency key.
    """
    received_at: datetime = field(default_factory=now)
    """Set before waiting for the database, so that a busy server cannot make the work late."""
    files: Files | None = None
    """All the learner's files, if the exercise has several. `code` is then the main one."""


BY_LEARNER = submissions.c.learner_id == bindparam("learner")
PRIORITY_INPUTS = select(
    select(func.count())
    .where(queue.QUEUED, gradings.c.priority < BACKGROUND)
    .scalar_subquery()
    .label("waiting"),
    select(func.count())
    .select_from(GRADED)
    .where(BY_LEARNER, submissions.c.received_at > bindparam("since"))
    .where(or_(gradings.c.verdict.is_(None), gradings.c.verdict == "too_slow", IS_HELD))
    .scalar_subquery()
    .label("recent_load"),
    select(submissions.c.id)
    .select_from(GRADED)
    .where(BY_LEARNER, gradings.c.verdict == "passed", ~IS_HELD)
    .exists()
    .label("has_passed"),
)
LOCK_LEARNER = select(learners.c.id).filter_by(id=bindparam("learner")).with_for_update()
ID_BY_IDEMPOTENCY_KEY = (
    select(submissions.c.id).where(BY_LEARNER).filter_by(idempotency_key=bindparam("key"))
)
HELD_BY_ID = select(IS_HELD).select_from(submissions).where(submissions.c.id == bindparam("id"))
ADD_SUBMISSION = submissions.insert().returning(submissions.c.id)
ADD_GRADING = gradings.insert().returning(gradings.c.id)


def store_submission(
    new: NewSubmission,
    db: Database,
    *,
    depth: int,
    claimed: bool = False,
    hand_over: Callable[[queue.Job], None] | None = None,
) -> tuple[Submission, queue.Job | None]:
    """Stores and queues a submission. Returns the submission and its job.

    If `claimed`, the grading is leased in the same commit; otherwise the job is None. A repeated
    idempotency key returns the earlier submission and no job. `depth` limits the queue's length.
    `hand_over` gets the job once the submission is admitted, so that grading starts at once.
    """
    seed, received_at = hidden_seed(new.learner, new.course, new.exercise, db), new.received_at
    inputs = new.course, new.exercise, new.code, seed, new.files
    being_stored: Future[queue.Job | None] = Future()
    job = None
    try:
        with db.write() as connection:
            if earlier := find_by_idempotency_key(new, connection):
                return earlier, None
            if new.admit:
                new.admit(new, connection)
            if hand_over:
                hand_over(queue.Job(0, 1, 0, *inputs, being_stored=being_stored))
            priority = queue_priority(new.learner, depth, connection)
            row = submission_row(new, seed)
            submission_id = connection.execute(ADD_SUBMISSION, row).scalar_one()
            by_id = {"id": submission_id}
            is_held = not new.learner.is_guest and connection.scalar(HELD_BY_ID, by_id)
            grading = queue.new_grading(submission_id, priority)
            if claimed:
                grading.update(status="running", tries=1, lease_until=now() + queue.LEASE)
            grading_id = connection.execute(ADD_GRADING, grading).scalar_one()
        job = queue.Job(grading_id, 1, submission_id, *inputs)
    finally:
        being_stored.set_result(job)
    status: Status = "running" if claimed else "queued"
    stored = Submission(
        submission_id, new.course, new.exercise, new.code, received_at, status, None, new.files
    )
    return stored.as_held() if is_held else stored, job if claimed else None


def submission_row(new: NewSubmission, seed: int) -> dict[str, object]:
    return {
        "learner_id": new.learner.id,
        "course": new.course,
        "exercise": new.exercise,
        "code": new.code,
        "files": new.files,
        "seed": seed,
        "received_at": new.received_at,
        "idempotency_key": new.idempotency_key,
        "as_guest": new.learner.is_guest,
    }


def hidden_seed(learner: User, course: CourseKey, slug: str, db: Database) -> int:
    """Derives the seed of the hidden cases: different for each learner, and the same each time."""
    # The original course's seeds must never change. No slug has a slash, so no two names clash.
    exercise = f"{course}/{slug}" if course else slug
    digest = hmac.digest(db.secret, f"seed/{learner.id}/{exercise}".encode(), "sha256")
    return int.from_bytes(digest[:8]) >> 1


def find_by_idempotency_key(new: NewSubmission, connection: Connection) -> Submission | None:
    """Returns the learner's earlier submission with this key, if any. May raise KeyReused."""
    if new.idempotency_key is None:
        return None
    params = {"learner": new.learner.id}
    # A retry can reach another web process while the first request is still being stored.
    connection.execute(LOCK_LEARNER, params)
    submission_id = connection.scalar(ID_BY_IDEMPOTENCY_KEY, {**params, "key": new.idempotency_key})
    earlier = (
        None if submission_id is None else read_submission(new.learner, submission_id, connection)
    )
    sent = new.course, new.exercise, new.code, new.files
    if earlier and (earlier.course, earlier.exercise, earlier.code, earlier.files) != sent:
        raise KeyReused
    return earlier


def queue_priority(learner: User, depth: int, connection: Connection) -> int:
    """Returns the priority of the learner's next submission (0 is first), or raises QueueFull.

    Each recent submission that is ungraded or too slow adds 1, so learners take turns however much
    one of them sends. A learner who has never passed gets 1 more, so making new guests gains
    nothing. A held submission always adds 1, so that the priority cannot reveal its verdict.
    """
    row = connection.execute(
        PRIORITY_INPUTS, {"learner": learner.id, "since": now() - RECENT_WINDOW}
    ).one()
    priority: int = row.recent_load + (not row.has_passed)
    if (
        row.waiting
        >= depth * DEPTH_SHARE_BY_PRIORITY[min(priority, len(DEPTH_SHARE_BY_PRIORITY) - 1)]
    ):
        raise QueueFull
    return priority
