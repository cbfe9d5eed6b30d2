"""Runs a reserved regrade in this process: there may be no server, or one with the old check."""

from collections.abc import Iterator
from dataclasses import replace

from sqlalchemy import select

from app.db import Database
from app.db.tables import gradings, reruns, submissions
from app.grading import queue
from app.grading.queue import Job
from app.grading.run_job import grade_job
from app.teaching.regrading.regrades import RERUN, Regrade
from grader.exercise import Exercise
from grader.process.client import GradingProcess
from grader.report import Report


def run_locally(
    regrade: Regrade, exercise: Exercise, process: GradingProcess, db: Database
) -> Iterator[Report]:
    """Yields each report once it is stored."""
    query = (
        select(*gradings.c["id", "tries"], *submissions.c["id", "exercise", "code", "seed"])
        .select_from(RERUN.join(submissions))
        .where(reruns.c.regrade_id == regrade.id)
        .order_by(submissions.c.id)
    )
    with db.read() as connection:
        jobs = [Job(*row) for row in connection.execute(query)]
    for job in jobs:
        report = report_of(job, exercise, process)
        with db.write() as connection:
            queue.finish(job, report, exercise.digest, connection)
        yield report


def report_of(job: Job, exercise: Exercise, process: GradingProcess) -> Report:
    """If the process dies it tries again, as often as a worker would."""
    while not (report := grade_job(job, exercise, process, patience=None)):
        job = replace(job, tries=job.tries + 1)
    return report
