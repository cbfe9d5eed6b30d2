"""What a class gets wrong. Every attempt by a learner on the roster counts, marked or not."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from statistics import median_low
from typing import NamedTuple

from sqlalchemy import Connection, select

from app.db.columns import now
from app.db.tables import gradings
from app.teaching.classes import Class
from app.teaching.marks.gradebook import in_class
from app.teaching.marks.submissions import SubmissionIndex, SubmissionRecord
from app.teaching.rosters.roster import Enrolment, get_roster
from grader.report import NOT_ATTEMPTS, Diagnosis, Report

STUCK_AFTER = 3
LATELY = timedelta(days=7)
MANY_ATTEMPTS = 6
"""This many or more make one bar of the chart."""

BATCH = 5000


@dataclass(frozen=True)
class LearnerAttempts:
    """One learner's attempts at one exercise, as far as their first pass. There is at least one."""

    enrolment: Enrolment
    exercise: str
    attempts: Sequence[SubmissionRecord]

    @property
    def last(self) -> SubmissionRecord:
        return self.attempts[-1]

    @property
    def passed(self) -> bool:
        return self.last.verdict == "passed"

    @property
    def is_stuck(self) -> bool:
        is_recent = now() - self.last.received_at < LATELY
        return not self.passed and len(self.attempts) >= STUCK_AFTER and is_recent


@dataclass(frozen=True)
class ExerciseStatistics:
    exercise: str
    efforts: Sequence[LearnerAttempts]
    size: int
    """Of the class."""

    @cached_property
    def passes(self) -> list[int]:
        """How many attempts each learner who has passed needed."""
        return [len(effort.attempts) for effort in self.efforts if effort.passed]

    @property
    def pass_rate(self) -> float:
        """Among those who have tried."""
        return len(self.passes) / len(self.efforts) if self.efforts else 0

    @property
    def usual_attempts(self) -> int | None:
        return median_low(self.passes) if self.passes else None

    @property
    def attempts_to_pass(self) -> list[int]:
        """How many passed at the first attempt, the second, and so on."""
        counts = Counter(min(needed, MANY_ATTEMPTS) for needed in self.passes)
        return [counts[needed] for needed in range(1, MANY_ATTEMPTS + 1)]

    @cached_property
    def stuck(self) -> list[LearnerAttempts]:
        return most_tried_first([effort for effort in self.efforts if effort.is_stuck])


class Mistake(NamedTuple):
    diagnosis: Diagnosis
    learners: int


def get_exercise_statistics(
    class_: Class, slugs: Collection[str], connection: Connection
) -> list[ExerciseStatistics]:
    roster = get_roster(class_, connection)
    attempts = SubmissionIndex(in_class(class_), slugs, connection, {})
    sent = {row.id: attempts.by(row.id) for row in roster}

    def tally(slug: str) -> ExerciseStatistics:
        efforts = (LearnerAttempts(x, slug, until_passed(sent[x.id][slug])) for x in roster)
        return ExerciseStatistics(
            slug, [effort for effort in efforts if effort.attempts], len(roster)
        )

    return [tally(slug) for slug in slugs]


def until_passed(sent: Sequence[SubmissionRecord]) -> list[SubmissionRecord]:
    attempts = [x for x in sent if x.verdict and x.verdict not in NOT_ATTEMPTS]
    passes = (count for count, x in enumerate(attempts, 1) if x.verdict == "passed")
    return attempts[: next(passes, None)]


def most_tried_first(efforts: Sequence[LearnerAttempts]) -> list[LearnerAttempts]:
    return sorted(efforts, key=lambda effort: -len(effort.attempts))


def load_reports(attempts: Sequence[SubmissionRecord], connection: Connection) -> dict[int, Report]:
    """By submission. They are read whole: PostgreSQL cannot look into JSON that holds a NUL."""
    query = select(gradings.c.submission_id, gradings.c.report).where(gradings.c.current)
    numbers = [attempt.id for attempt in attempts]
    batches = (numbers[start : start + BATCH] for start in range(0, len(numbers), BATCH))
    return {
        number: report
        for batch in batches
        for number, report in connection.execute(query.where(gradings.c.submission_id.in_(batch)))
    }


def common_mistakes(tally: ExerciseStatistics, connection: Connection) -> list[Mistake]:
    """The commonest first. A learner counts once for a mistake, however often they made it."""
    failures = [x for effort in tally.efforts for x in effort.attempts if x.verdict != "passed"]
    reports = load_reports(failures, connection)
    diagnoses, makers = {}, defaultdict(set)
    for effort in tally.efforts:
        for attempt in effort.attempts:
            if (report := reports.get(attempt.id)) and (diagnosis := report.get("diagnosis")):
                diagnoses[diagnosis["mistake"]] = diagnosis
                makers[diagnosis["mistake"]].add(effort.enrolment.id)
    commonest = sorted(makers, key=lambda name: (-len(makers[name]), name))
    return [Mistake(diagnoses[name], len(makers[name])) for name in commonest]
