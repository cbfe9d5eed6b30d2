"""A sitting records one learner's exam: when it started and ends, and its exercises."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from sqlalchemy import ColumnElement, Connection, select

from app.db.tables import enrolments, sitting_exercises, sittings
from app.teaching.assignments.deadlines import EXACT, Gap, Terms
from app.teaching.assignments.model import Assignment

SittingState = Literal["running", "collecting", "ended"]


@dataclass(frozen=True)
class Sitting:
    started_at: datetime
    ends_at: datetime
    finished_early: bool
    collected: bool
    exercises: Mapping[int, str]
    """By slot id."""
    gaps: tuple[Gap, ...]

    def state(self, moment: datetime) -> SittingState:
        if self.collected:
            return "ended"
        return "running" if moment < self.ends_at else "collecting"

    def seconds_left(self, moment: datetime) -> float:
        return max((self.ends_at - moment).total_seconds(), 0)

    def clock(self, moment: datetime) -> dict[str, object]:
        """Returns what a page needs to show the time left. `end` changes when time is added."""
        seconds = self.seconds_left(moment)
        return {"state": self.state(moment), "seconds": seconds, "end": self.ends_at.isoformat()}

    def terms(self, window: Terms) -> Terms:
        """Returns the terms under which the sitting's submissions count."""
        times = self.started_at, self.ends_at, self.ends_at
        return Terms(window.zone, *times, cap=window.cap, margin=EXACT, gaps=self.gaps)


def read_gaps(stored: Sequence[Sequence[str]]) -> tuple[Gap, ...]:
    return tuple(Gap(*map(datetime.fromisoformat, pair)) for pair in stored)


def load_sittings(
    enrolment_filter: ColumnElement[bool], assignments: Sequence[Assignment], connection: Connection
) -> dict[tuple[int, int], Sitting]:
    """Returns the sittings of any exams, by (enrolment id, assignment id)."""
    if not (ids := [assignment.id for assignment in assignments if assignment.exam]):
        return {}
    sat, given = (
        connection.execute(
            select(enrolments.c.id.label("enrolment_id"), table)
            .join_from(table, enrolments, enrolments.c.learner_id == table.c.learner_id)
            .where(enrolment_filter, table.c.assignment_id.in_(ids))
        ).all()
        for table in (sittings, sitting_exercises)
    )
    exercises: defaultdict[tuple[int, int], dict[int, str]] = defaultdict(dict)
    for x in given:
        if x.slot_id is not None:
            exercises[x.enrolment_id, x.assignment_id][x.slot_id] = x.exercise
    return {
        (key := (x.enrolment_id, x.assignment_id)): Sitting(
            x.started_at,
            x.ends_at,
            x.finished_early,
            x.collected,
            exercises[key],
            read_gaps(x.gaps),
        )
        for x in sat
    }
