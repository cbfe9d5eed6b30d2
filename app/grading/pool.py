"""Workers on this machine: a thread each, driving a grading process. Nothing polls.

One of them is the express worker. It gives a submission only a moment, and leaves one that needs
longer to the others, so that no number of endless loops can hold up ordinary code for long.
"""

import logging
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from queue import SimpleQueue

from app.db import Database
from app.db.database import UNAVAILABLE
from app.grading import queue
from app.grading.queue import Job
from app.grading.work import RETRY_SECONDS, store, work
from app.learning.holder import CourseHolder
from grader.process import GradingProcess
from grader.report import Report

log = logging.getLogger(__name__)

NICE = 10
PATIENCE_SECONDS = 0.25


class Worker:
    def __init__(self, confined: bool, express: bool) -> None:
        self.process = GradingProcess(confined=confined, nice=NICE)
        self.express = express
        self.inbox: SimpleQueue[Job | None] = SimpleQueue()
        """A job already claimed for it, or None: look in the queue."""
        self.job: Job | None = None
        self.failing = False


class LocalPool:
    poll_seconds = 10.0

    def __init__(
        self,
        size: int,
        confined: bool,
        courses: CourseHolder,
        db: Database,
        announce: Callable[[int, Report], None],
    ) -> None:
        self.courses, self.db, self.announce = courses, db, announce
        self.workers = [Worker(confined, express=n == 0) for n in range(size)]
        self.threads = [
            threading.Thread(target=self.serve, args=(worker,), name="worker", daemon=True)
            for worker in self.workers
        ]
        self.stopped = threading.Event()
        self.changed = threading.Condition()
        self.idle = list(self.workers)
        self.offers = 0
        self.broken: set[str] = set()
        """Digests of exercises whose last verdict was a grader_error: their checks may hang."""

    def start(self) -> None:
        for thread in self.threads:
            thread.start()

    def warm_up(self) -> None:
        with ThreadPoolExecutor(len(self.workers)) as starters:
            list(starters.map(lambda worker: worker.process.start(), self.workers))

    def healthy(self) -> bool:
        return not self.stopped.is_set() and not all(worker.failing for worker in self.workers)

    @contextmanager
    def reserve(self) -> Iterator[Callable[[Job], None] | None]:
        with self.changed:
            worker = min(self.idle, key=lambda worker: worker.express, default=None)
            if worker:
                self.idle.remove(worker)
        if worker is None:
            yield None
            return
        handed: list[Job] = []
        try:
            yield handed.append
        finally:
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

    def serve(self, worker: Worker) -> None:
        while not self.stopped.is_set():
            worker.job = worker.inbox.get()
            while not self.stopped.is_set() and (job := worker.job or self.claim(worker)):
                worker.job = job
                self.grade(job, worker)
                worker.job = None

    def claim(self, worker: Worker) -> Job | None:
        """The next job. If there is none, the worker is listed as idle."""
        while not self.stopped.is_set():
            offers = self.offers
            try:
                with self.db.write() as connection:
                    job = queue.claim(connection, slow_too=not worker.express)
            except UNAVAILABLE:
                self.stopped.wait(RETRY_SECONDS)
                continue
            if job:
                return job
            with self.changed:
                # An offer made since we looked found this worker busy, and woke nobody.
                if offers == self.offers:
                    self.idle.append(worker)
                    self.changed.notify_all()
                    break
        return None

    def grade(self, job: Job, worker: Worker) -> None:
        course = self.courses.current
        page = course.exercises.get(job.exercise)
        digest = page.exercise.digest if page else ""
        patience = PATIENCE_SECONDS if worker.express else None
        try:
            if worker.express and digest in self.broken:
                report = store(job, None, None, self.db)
            else:
                report = work(job, course, worker.process, self.db, self.stopped, patience)
            worker.failing = False
        except Exception:
            # The job's lease will run out, and the sweeper will offer it again.
            log.exception("A worker failed on submission %d.", job.submission_id)
            worker.failing = True
            self.stopped.wait(RETRY_SECONDS)
            return
        if report is None:
            self.offer(1)
            return
        if report["verdict"] == "grader_error":
            self.broken.add(digest)
        else:
            self.broken.discard(digest)
        self.announce(job.submission_id, report)
