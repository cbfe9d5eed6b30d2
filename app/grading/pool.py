"""Workers on this machine: a thread each, driving a grading process. Nothing polls.

One of them is the express worker. It gives a submission only a moment, and leaves one that needs
longer to the others, so that no number of endless loops can hold up ordinary code for long.

Until an exercise has given a verdict, only one worker at a time takes it, so that a check which
hangs cannot occupy them all.
"""

import logging
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from queue import SimpleQueue

from app.course.served import ServedCourse
from app.db import Database
from app.db.database import UNAVAILABLE
from app.grading import queue
from app.grading.cluster import CourseVersionCheck
from app.grading.queue import Job
from app.grading.run_job import RETRY_SECONDS, run_job
from grader.process.client import GradingProcess
from grader.report import Report

log = logging.getLogger(__name__)

NICE = 10
EXPRESS_BUDGET_SECONDS = 0.25


class LocalWorker:
    def __init__(self, confined: bool, express: bool) -> None:
        self.process = GradingProcess(confined=confined, nice=NICE)
        self.express = express
        self.inbox: SimpleQueue[Job | None] = SimpleQueue()
        """A job already claimed for it, or None: look in the queue."""
        self.job: Job | None = None
        self.exercise = ""
        """What it is grading, or has been reserved for."""
        self.failing = False
        self.offers_exhausted = 0
        """The count of offers when it last found the queue empty. Until that rises, it still is."""


class LocalPool:
    def __init__(
        self,
        size: int,
        confined: bool,
        courses: ServedCourse,
        db: Database,
        announce: Callable[[int, Report], None],
    ) -> None:
        self.courses, self.db, self.announce = courses, db, announce
        self.workers = [LocalWorker(confined, express=n == 0) for n in range(size)]
        self.threads = [
            threading.Thread(target=self.serve, args=(worker,), name="worker", daemon=True)
            for worker in self.workers
        ]
        self.stopped = threading.Event()
        self.changed = threading.Condition()
        self.idle = list(self.workers)
        self.offers = 0
        self.agreement = CourseVersionCheck(db)
        self.proven: set[str] = set()
        """The digests of the exercises whose checks worked when they last ran."""

    def start(self) -> None:
        for thread in self.threads:
            thread.start()

    def warm_up(self) -> None:
        with ThreadPoolExecutor(len(self.workers)) as starters:
            list(starters.map(lambda worker: worker.process.start(), self.workers))

    def healthy(self) -> bool:
        return not self.stopped.is_set() and not all(worker.failing for worker in self.workers)

    @contextmanager
    def reserve(self, exercise: str) -> Iterator[Callable[[Job], None] | None]:
        with self.changed:
            # On a shared database, only a claim can tell whether our course is still the one.
            idle = self.idle if self.db.is_sqlite and exercise not in self.on_trial() else []
            worker = min(idle, key=lambda worker: worker.express, default=None)
            if worker:
                worker.exercise = exercise
                self.idle.remove(worker)
        if worker is None:
            yield None
            return
        handed: list[Job] = []
        try:
            yield handed.append
        finally:
            worker.exercise = exercise if handed else ""
            worker.inbox.put(handed[0] if handed else None)

    def offer(self, count: int) -> None:
        with self.changed:
            self.offers += 1
            while self.idle:
                self.idle.pop().inbox.put(None)

    def jobs(self) -> list[Job]:
        return [job for worker in self.workers if (job := worker.job)]

    def stop(self, drain_seconds: float) -> None:
        with self.changed:
            self.changed.wait_for(lambda: len(self.idle) == len(self.workers), drain_seconds)
            self.stopped.set()
        for worker, thread in zip(self.workers, self.threads, strict=True):
            worker.inbox.put(None)
            worker.process.close()
            while thread.is_alive():
                thread.join(0.1)
                # A job begun just as the pool stopped will have started the process again.
                worker.process.close()

    def serve(self, worker: LocalWorker) -> None:
        while not self.stopped.is_set():
            worker.job = worker.inbox.get()
            while not self.stopped.is_set() and (job := worker.job or self.claim(worker)):
                worker.job = job
                self.grade(job, worker)

    def claim(self, worker: LocalWorker) -> Job | None:
        """The next job. If there is none, the worker is listed as idle."""
        while not self.stopped.is_set():
            with self.changed:
                offers = self.offers
                if offers == worker.offers_exhausted:
                    self.idle.append(worker)
                    self.changed.notify_all()
                    break
            try:
                with self.db.write() as connection:
                    avoid = self.on_trial()
                    job = None
                    if self.agreement.holds(self.courses.current, connection):
                        job = queue.claim(connection, slow_too=not worker.express, avoid=avoid)
                    worker.exercise = job.exercise if job else ""
            except UNAVAILABLE:
                worker.exercise = ""
                self.stopped.wait(RETRY_SECONDS)
                continue
            if job:
                return job
            worker.offers_exhausted = offers
        return None

    def on_trial(self) -> frozenset[str]:
        """The exercises being graded whose checks have yet to give a verdict, and so may hang."""
        exercises = self.courses.current.exercises
        pages = (exercises.get(worker.exercise) for worker in self.workers)
        return frozenset(x.slug for x in pages if x and x.exercise.digest not in self.proven)

    def grade(self, job: Job, worker: LocalWorker) -> None:
        course = self.courses.current
        patience = EXPRESS_BUDGET_SECONDS if worker.express else None
        try:
            report = run_job(job, course, worker.process, self.db, self.stopped, patience)
            worker.failing = False
        except Exception:
            # The job's lease will run out, and the sweeper will offer it again.
            log.exception("A worker failed on submission %d.", job.submission_id)
            report, worker.failing = None, True
            self.stopped.wait(RETRY_SECONDS)
        page = course.exercises.get(job.exercise)
        digest = page.exercise.digest if page else ""
        was_on_trial = digest not in self.proven
        if report and report["verdict"] == "grader_error":
            self.proven.discard(digest)
        elif report and report["verdict"] != "invalid":
            self.proven.add(digest)
        worker.job, worker.exercise = None, ""
        if report:
            self.announce(job.submission_id, report)
        if was_on_trial or not report:
            self.offer(1)
