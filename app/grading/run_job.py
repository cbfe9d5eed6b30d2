"""Grades one claimed job and stores what came of it. Every kind of worker comes through here."""

import logging
import threading

from app.course.model import Course
from app.db import Database
from app.db.database import UNAVAILABLE
from app.grading import queue
from app.grading.queue import Job
from grader.exercise import Exercise
from grader.process.client import GradingProcess, ProcessDied, TimeBudgetExceeded
from grader.report import Report, grader_error

log = logging.getLogger(__name__)

RETRY_SECONDS = 0.5


def run_job(
    job: Job,
    course: Course,
    process: GradingProcess,
    db: Database,
    stopped: threading.Event,
    patience: float | None = None,
) -> Report | None:
    """The report that was stored, or None if the job is to be graded again."""
    page = course.exercises.get(job.exercise)
    exercise = page.exercise if page else None
    report = grade_job(job, exercise, process, patience)
    while True:
        try:
            return store_report(job, report, exercise.digest if exercise else None, db)
        except UNAVAILABLE:
            # The disk is full or the database locked. Hold on to the report until that passes.
            if stopped.wait(RETRY_SECONDS):
                return None


def grade_job(
    job: Job, exercise: Exercise | None, process: GradingProcess, patience: float | None
) -> Report | None:
    if exercise is None:
        return grader_error(f'The course no longer has an exercise "{job.exercise}".')
    if job.tries > queue.MAX_TRIES:
        return grader_error(f"Its worker died, or was stopped, {queue.MAX_TRIES} times over.")
    try:
        return process.grade(exercise, job.code, job.seed, patience=patience)
    except (TimeBudgetExceeded, ProcessDied):
        return None


def store_report(
    job: Job, report: Report | None, digest: str | None, db: Database
) -> Report | None:
    with db.write() as connection:
        if report is None:
            queue.requeue(job, connection)
            return None
        if not queue.finish(job, report, digest, connection):
            return None
    if report["verdict"] == "grader_error":
        # The fault itself may quote hidden inputs or the learner's code, so it is not logged.
        log.error(
            "exercises/%s: submission %d could not be graded; /teach/faults says why. "
            "It will be graded again when the exercise changes.",
            job.exercise,
            job.submission_id,
        )
    return report
