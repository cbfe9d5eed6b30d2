"""Grading as the web process sees it: hand a submission in, and wait for its verdict."""

import asyncio
import time
from dataclasses import replace
from functools import partial

from app.course.served import ServedCourse
from app.db import Database
from app.db.user import User
from app.grading import queue
from app.grading.dispatch import Dispatcher
from app.grading.lease_monitor import LeaseMonitor
from app.grading.pool import LocalPool
from app.grading.remote import RemoteWorkers
from app.grading.results import ResultPoller, Waiters
from app.grading.submit import NewSubmission, store_submission
from app.learning.submissions import Submission, find_submission
from app.settings import Settings

LOOK_AGAIN_SECONDS = 10
"""For a verdict that nobody announced, such as one stored by a command."""


class GradingService:
    def __init__(
        self, settings: Settings, confined: bool, courses: ServedCourse, db: Database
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
        self.lookout = ResultPoller(self.waiters, db)
        self.sweeper = LeaseMonitor(courses, db, self.dispatcher)

    def start(self, warm: bool) -> None:
        if warm:
            self.dispatcher.warm_up()
        self.dispatcher.start()
        self.sweeper.start()
        if not self.db.is_sqlite:
            self.lookout.start()

    def stop(self, drain_seconds: float = 0) -> None:
        """What is not graded in that time stays queued for the next start."""
        self.dispatcher.stop(drain_seconds)
        self.sweeper.stop()
        self.waiters.close()

    async def submit(self, entry: NewSubmission) -> Submission:
        """Returns once the submission is on disk. Raises QueueFull, KeyReused or Refused."""
        return await self.db.in_turn(partial(self.store, entry))

    def store(self, entry: NewSubmission) -> Submission:
        with self.dispatcher.reserve(entry.exercise) as hand_over:
            submission, job = store_submission(
                entry, self.db, depth=self.depth, claimed=bool(hand_over)
            )
            if hand_over and job:
                hand_over(job)
            elif submission.status == "queued":
                self.dispatcher.offer(1)
        return submission

    async def wait(self, learner: User, submission_id: int, seconds: float) -> Submission | None:
        """The submission as it stands when it is done or the time is up; None if not theirs."""
        deadline = time.monotonic() + seconds
        look = partial(find_submission, learner, submission_id, self.db)
        # Watch first and look second, so that no verdict can fall between the two.
        with self.waiters.watch(submission_id) as news:
            while (submission := await self.db.glance(look)) and submission.status != "done":
                left = deadline - time.monotonic()
                if left <= 0 or self.waiters.closed:
                    break
                await asyncio.wait([news], timeout=min(left, LOOK_AGAIN_SECONDS))
                if news.done() and (report := news.result()):
                    return replace(submission, status="done", report=report)
        return submission

    async def place_of(self, submission: Submission) -> int | None:
        def count() -> int:
            with self.db.read() as connection:
                return queue.queue_position(submission.id, connection)

        return await self.db.glance(count) if submission.status == "queued" else None
