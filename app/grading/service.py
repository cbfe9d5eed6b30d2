"""The web server's interface to grading: store a submission, and wait for its verdict."""

import asyncio
import time
from dataclasses import replace
from functools import partial

from app.course.model import CourseKey
from app.course.served import ServedCourses
from app.db import Database
from app.db.user import User
from app.grading import queue
from app.grading.dispatch import Dispatcher
from app.grading.distributed.remote import RemoteWorkers
from app.grading.lease_monitor import LeaseMonitor
from app.grading.local.pool import LocalPool
from app.grading.results import ResultPoller, Waiters
from app.grading.submit import NewSubmission, hidden_seed, store_submission
from app.learning.submissions import Submission, find_submission
from app.settings import Settings
from grader.exercise import Exercise

RECHECK_SECONDS = 10
"""How often to check for a verdict that was not announced, such as one stored by a command."""


class GradingService:
    """Owns the dispatcher and the background threads that grade a server's submissions."""

    def __init__(
        self, settings: Settings, confined: bool, courses: ServedCourses, db: Database
    ) -> None:
        self.db = db
        self.depth = settings.queue_depth
        self.waiters = Waiters()
        self.dispatcher: Dispatcher
        if settings.broker_url:
            self.dispatcher = RemoteWorkers(settings.broker_url.get_secret_value(), db)
        else:
            announce = self.waiters.announce
            self.dispatcher = LocalPool(settings.workers, confined, courses, db, announce)
        self.result_poller = ResultPoller(self.waiters, db)
        self.lease_monitor = LeaseMonitor(courses, db, self.dispatcher)

    def start(self, warm: bool) -> None:
        if warm:
            self.dispatcher.warm_up()
        self.dispatcher.start()
        self.lease_monitor.start()
        if not self.db.is_sqlite:
            self.result_poller.start()

    def stop(self, drain_seconds: float = 0) -> None:
        """Stops grading. Submissions not graded within `drain_seconds` stay queued."""
        self.dispatcher.stop(drain_seconds)
        self.lease_monitor.stop()
        self.waiters.close()

    def prepare(self, learner: User, course: CourseKey, exercise: Exercise) -> None:
        """Starts to prepare a learner's hidden cases, and returns at once."""
        self.dispatcher.prepare(exercise, hidden_seed(learner, course, exercise.slug, self.db))

    async def submit(self, new: NewSubmission) -> Submission:
        """Stores and queues a submission, and returns once it is on disk.

        Raises QueueFull, KeyReused or SubmissionRefused.
        """
        return await self.db.write_async(partial(self.store, new))

    def store(self, new: NewSubmission) -> Submission:
        with self.dispatcher.reserve((new.course, new.exercise)) as hand_over:
            submission, _ = store_submission(
                new, self.db, depth=self.depth, claimed=bool(hand_over), hand_over=hand_over
            )
            if submission.status == "queued" or submission.held:
                self.dispatcher.offer()
        return submission

    async def wait(self, learner: User, submission_id: int, seconds: float) -> Submission | None:
        """Returns the submission once it is graded, or in its current state after `seconds`.

        Returns None if the learner has no submission with this id.
        """
        deadline = time.monotonic() + seconds
        find = partial(find_submission, learner, submission_id, self.db)
        # Start watching before reading, so that a verdict stored in between is not missed.
        with self.waiters.watch(submission_id) as pending:
            while (submission := await self.db.read_async(find)) and submission.status != "done":
                remaining = deadline - time.monotonic()
                if remaining <= 0 or self.waiters.closed:
                    break
                await asyncio.wait([pending], timeout=min(remaining, RECHECK_SECONDS))
                if pending.done() and (report := pending.result()):
                    return replace(submission, status="done", report=report)
        return submission

    async def get_queue_position(self, submission: Submission) -> int | None:
        """Returns the submission's position in the queue, or None if it is not queued."""

        def count() -> int:
            with self.db.read() as connection:
                return queue.queue_position(submission.id, connection)

        return await self.db.read_async(count) if submission.status == "queued" else None
