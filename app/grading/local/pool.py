"""The workers on this machine. Each is a thread that drives one grading process.

Workers do not poll: an idle worker sleeps until it is given a place in a tier (`places`), together
with a job or the task of claiming one.

Until an exercise has produced a verdict, only one worker of tier 0 at a time grades it, so a check
that hangs cannot occupy every worker.
"""

import logging
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from queue import SimpleQueue

from sqlalchemy import Connection

from app.course.served import ServedCourses
from app.db import Database
from app.db.database import UNAVAILABLE
from app.grading import queue
from app.grading.distributed.cluster import CourseVersions
from app.grading.local.places import Places
from app.grading.local.preparing import CasePreparer
from app.grading.local.usual_times import UsualTimes
from app.grading.queue import ExerciseName, Job
from app.grading.run_job import RETRY_SECONDS, run_job
from grader.exercise import Exercise
from grader.process.client import GradingProcess
from grader.process.tiers import TIERS
from grader.report import Report

log = logging.getLogger(__name__)

NICE = 10


class LocalWorker:
    """One worker's grading process and state."""

    def __init__(self, process: GradingProcess) -> None:
        self.process = process
        self.inbox: SimpleQueue[Job | None] = SimpleQueue()
        """Receives a job already claimed for this worker, or None to make it check the queue."""
        self.is_claiming = False
        self.job: Job | None = None
        self.exercise: ExerciseName | None = None
        """The exercise that this worker is grading in tier 0, or is reserved for."""


class LocalPool:
    """A Dispatcher that grades on this machine, and calls `announce` with each stored report."""

    def __init__(
        self,
        size: int,
        confined: bool,
        courses: ServedCourses,
        db: Database,
        announce: Callable[[int, Report], None],
    ) -> None:
        self.size, self.courses, self.db, self.announce = size, courses, db, announce
        self.places = Places(size, lambda: GradingProcess(confined, NICE, shared=True))
        self.workers = {process: LocalWorker(process) for process in self.places.processes}
        self.threads = [
            threading.Thread(target=self.serve, args=(worker,), name="worker", daemon=True)
            for worker in self.workers.values()
        ]
        self.stopped = threading.Event()
        self.changed = threading.Condition()
        """Guards `places` and `offered`."""
        self.offered: set[int] = set()
        """The tiers that may have gradings waiting. Each has no room, or a worker would look."""
        self.preparer = CasePreparer(confined, is_grading_busy=lambda: 0 in self.offered)
        self.usual_times = UsualTimes()
        self.failures_in_a_row = 0
        self.versions = CourseVersions(courses, db)
        self.working_digests: set[str] = set()
        """The digests of the exercises whose checks worked when they last ran."""

    def start(self) -> None:
        for thread in self.threads:
            thread.start()

    def warm_up(self) -> None:
        with ThreadPoolExecutor(self.size) as executor:
            list(executor.map(GradingProcess.start, self.places.processes[: self.size]))
        self.preparer.start()

    def healthy(self) -> bool:
        return not self.stopped.is_set() and self.failures_in_a_row < self.size

    @contextmanager
    def reserve(self, exercise: ExerciseName) -> Iterator[Callable[[Job], None] | None]:
        with self.changed:
            # On a shared database, always claim: a claim checks that our course is still current.
            can_reserve = self.db.is_sqlite and exercise not in self.untested_in_progress()
            may_jump_queue = any(worker.is_claiming for worker in self.workers.values())
            if process := can_reserve and not may_jump_queue and self.places.take(0):
                self.workers[process].exercise = exercise
        if not process:
            yield None
            return
        inbox, is_handed_over = self.workers[process].inbox, False

        def hand_over(job: Job) -> None:
            nonlocal is_handed_over
            is_handed_over = True
            inbox.put(job)

        try:
            yield hand_over
        finally:
            if not is_handed_over:
                inbox.put(None)

    def offer(self, tiers: Iterable[int] = (0,)) -> None:
        with self.changed:
            self.offered.update(tiers)
            for tier in sorted(self.offered):
                if process := self.places.take(tier):
                    self.offered.remove(tier)
                    self.workers[process].is_claiming = True
                    self.workers[process].inbox.put(None)

    def prepare(self, exercise: Exercise, seed: int) -> None:
        self.preparer.request(exercise, seed)

    def jobs(self) -> list[Job]:
        return [job for worker in self.workers.values() if (job := worker.job)]

    def stop(self, drain_seconds: float) -> None:
        with self.changed:
            self.changed.wait_for(lambda: not self.places.tiers, drain_seconds)
            self.stopped.set()
        with ThreadPoolExecutor(len(self.workers) + 1) as executor:
            executor.submit(self.preparer.stop)
            list(executor.map(self.stop_worker, self.workers.values(), self.threads))

    def stop_worker(self, worker: LocalWorker, thread: threading.Thread) -> None:
        worker.inbox.put(None)
        worker.process.close()
        while thread.is_alive():
            thread.join(0.1)
            # A job that began just as the pool stopped may have restarted the process.
            worker.process.close()

    def serve(self, worker: LocalWorker) -> None:
        worker.process.may_enter = partial(self.move, worker)
        while True:
            handed_over = worker.inbox.get()
            if self.stopped.is_set():
                return
            job = worker.job = handed_over or self.claim(worker)
            worker.is_claiming = False
            report, tiers = self.grade(job, worker) if job else (None, ())
            with self.changed:
                worker.job = worker.exercise = None
                self.places.release(worker.process)
                self.offer(tiers)
                self.changed.notify_all()
            if job and report and (stored := job.stored()):
                self.announce(stored.submission_id, report)

    def claim(self, worker: LocalWorker) -> Job | None:
        """Claims the next job of the tier in which the worker has a place."""
        worker.exercise = None
        while not self.stopped.is_set():
            try:
                tier = self.places.tiers[worker.process]
                if not tier and self.has_only_untested_waiting():
                    return None
                with self.db.write() as connection:
                    job = self.claim_gradable(tier, connection)
                    if job and not job.tier:
                        worker.exercise = job.course, job.exercise
            except UNAVAILABLE:
                worker.exercise = None
                self.stopped.wait(RETRY_SECONDS)
                continue
            if job:
                self.offer([job.tier])  # There may be more behind it.
            return job
        return None

    def has_only_untested_waiting(self) -> bool:
        """True if a claim would skip every grading. It would hold the write lock as it did so."""
        if not (avoid := self.untested_in_progress()):
            return False
        with self.db.read() as connection:
            return not queue.has_claimable(connection, avoid)

    def claim_gradable(self, tier: int, connection: Connection) -> Job | None:
        """Claims the next job of a course whose served version this process has."""
        outdated = self.versions.compare(connection)
        if outdated is None:
            return None
        avoid = frozenset() if tier else self.untested_in_progress()
        return queue.claim(connection, tier=tier, avoid=avoid, avoid_courses=outdated)

    def move(self, worker: LocalWorker, tier: int) -> bool:
        """Moves a worker's job to a later tier, and gives its place to another. False if full."""
        with self.changed:
            if self.stopped.is_set() or not self.places.move(worker.process, tier):
                return False
            worker.exercise = None
            self.offer()
        return True

    def untested_in_progress(self) -> frozenset[ExerciseName]:
        """Returns the exercises being graded whose checks have given no verdict, and may hang."""
        in_progress = (name for worker in self.workers.values() if (name := worker.exercise))
        return frozenset(
            (key, slug)
            for key, slug in in_progress
            if (course := self.versions.find(key))
            and (page := course.exercises.get(slug))
            and page.exercise.digest not in self.working_digests
        )

    def grade(self, job: Job, worker: LocalWorker) -> tuple[Report | None, Iterable[int]]:
        """Returns the stored report, if any, and the tiers that may now have more to claim."""
        course = self.versions.find(job.course)
        page = course and course.exercises.get(job.exercise)
        digest = page.exercise.digest if page else ""
        was_untested = digest not in self.working_digests
        worker.process.tier = job.tier
        worker.process.unusual_after = self.usual_times.unusual_after(digest)
        job = replace(job, prepared=self.preparer.get(digest, job.seed))
        try:
            report = run_job(job, course, worker.process, self.db, self.stopped)
            self.failures_in_a_row = 0
        except Exception:
            # The job's lease will expire, and the lease monitor will requeue the job.
            log.exception("A worker failed on submission %d.", (job.stored() or job).submission_id)
            report = None
            self.failures_in_a_row += 1
            self.stopped.wait(RETRY_SECONDS)
        if report and report["verdict"] == "grader_error":
            self.working_digests.discard(digest)
        elif report and report["verdict"] != "invalid":
            self.working_digests.add(digest)
            self.usual_times.add(digest, worker.process.last_seconds)
        return report, TIERS if not report else [0] if was_untested else []
