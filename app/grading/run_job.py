"""Grades one claimed job and stores its report. Every kind of worker uses this module."""

import logging
import threading

from app.course.model import Course
from app.db import Database
from app.db.database import UNAVAILABLE
from app.grading import queue
from app.grading.outputs import without_outputs
from app.grading.queue import Job
from grader.exercise import Exercise
from grader.process.client import GaveWay, GradingProcess, ProcessDied, TemporaryFolderFailed
from grader.report import Report, grader_error

log = logging.getLogger(__name__)

RETRY_SECONDS = 0.5
DISK_RETRY_SECONDS = 5.0
MACHINE_FAILED = (
    f"The grading process died or was stopped on each of {queue.MAX_TRIES} tries, through no "
    "fault of the course. The server will try again by itself. If this stays, look in its log, "
    "and see whether it is short of memory."
)


def run_job(
    job: Job,
    course: Course | None,
    process: GradingProcess,
    db: Database,
    stopped: threading.Event,
) -> Report | None:
    """Grades the job and returns the stored report, or None if the job must be graded again.

    `course` is None if it is no longer served. The job is then graded again when it comes back.
    """
    page = course and course.exercises.get(job.exercise)
    exercise = page.exercise if page else None
    # With no digest, an error is not the exercise's, and app/grading/retries.py tries it again.
    digest = exercise.digest if exercise and job.tries <= queue.MAX_TRIES else None
    while True:
        try:
            report = grade_job(job, exercise, process)
            break
        except GaveWay as gave_way:
            with db.write() as connection:
                queue.give_way(job, gave_way.tier, connection)
            return None
        except TemporaryFolderFailed as error:
            # Keep the job. In the queue it would soon use up its tries, and get a lasting error.
            log.error("Grading waits, because %s.", error)
            if stopped.wait(DISK_RETRY_SECONDS):
                return store_report(job, None, None, db)
    while True:
        try:
            return store_report(job, report, digest, db)
        except UNAVAILABLE:
            # The disk is full or the database is locked. Keep the report, and retry.
            if stopped.wait(RETRY_SECONDS):
                return None


def grade_job(job: Job, exercise: Exercise | None, process: GradingProcess) -> Report | None:
    """Returns the job's report, or None if the grading process died."""
    if exercise is None:
        return grader_error(f'The course no longer has an exercise "{job.exercise}".')
    if job.tries > queue.MAX_TRIES:
        return grader_error(MACHINE_FAILED)
    try:
        return process.grade(exercise, job.files or job.code, job.seed, job.prepared)
    except TemporaryFolderFailed:
        raise
    except ProcessDied:
        return None


def store_report(
    job: Job, report: Report | None, digest: str | None, db: Database
) -> Report | None:
    """Stores the report, or requeues the job if there is none. Returns the report if stored."""
    if not (stored := job.stored()):
        return None
    job = stored
    with db.write() as connection:
        if report is None:
            queue.requeue(job, connection)
            return None
        if not queue.finish(job, report, digest, connection):
            return None
    if report["verdict"] == "grader_error" and digest is None:
        log.error("Submission %d could not be graded: %s", job.submission_id, report["fault"])
    elif report["verdict"] == "grader_error":
        # Do not log the error's details: they may quote hidden inputs or the learner's code.
        log.error(
            "exercises/%s: submission %d could not be graded; /teach/faults says why. "
            "It will be graded again when the exercise changes.",
            job.exercise,
            job.submission_id,
        )
    return without_outputs(report)
