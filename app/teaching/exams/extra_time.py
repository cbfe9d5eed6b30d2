"""Calculates how long each learner has in an exam, and gives learners longer.

An entitlement is a percentage that applies to every exam of the class. Added time is a number of
minutes in one exam. No change here shortens a sitting that has started.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from math import ceil
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, bindparam, select

from app.accounts import User
from app.db.columns import now
from app.db.tables import added_time, enrolments, extra_time, sittings
from app.errors import UserError
from app.teaching.assignments.model import Assignment, list_assignments
from app.teaching.audit import record, record_all
from app.teaching.classes import Class, lock_class
from app.teaching.marks.results import AssignmentResult
from app.teaching.rosters.roster import Enrolment

MAX_PERCENT = 500
MAX_ADDED_MINUTES = 24 * 60


def load_entitlements(
    enrolment_filter: ColumnElement[bool], connection: Connection
) -> dict[int, int]:
    """Returns the percentage of extra time of those who have any, by enrolment id."""
    query = select(extra_time).join(enrolments).where(enrolment_filter)
    return {row.enrolment_id: row.percent for row in connection.execute(query)}


def load_minutes_allowed(
    exam: Assignment, enrolment_filter: ColumnElement[bool], connection: Connection
) -> Mapping[int, int]:
    """Returns the time limit with any entitlement and added time, for any enrolment's id."""
    assert exam.exam
    limit = exam.exam.minutes
    allowed: defaultdict[int, int] = defaultdict(lambda: limit)
    for enrolment_id, percent in load_entitlements(enrolment_filter, connection).items():
        allowed[enrolment_id] += ceil(limit * percent / 100)
    query = select(added_time).filter_by(assignment_id=exam.id).join(enrolments)
    for row in connection.execute(query.where(enrolment_filter)):
        allowed[row.enrolment_id] += row.minutes
    return allowed


def set_entitlements(
    class_: Class,
    learners: Sequence[Enrolment],
    percent: int,
    by: User | None,
    connection: Connection,
) -> None:
    """Replaces these learners' entitlements, and applies them to any exam that is being sat."""
    lock_class(class_.id, connection)
    before = load_entitlements(enrolments.c.class_id == class_.id, connection)
    if not (changed := [x for x in learners if before.get(x.id, 0) != percent]):
        return
    connection.execute(
        extra_time.delete().where(extra_time.c.enrolment_id.in_([x.id for x in changed]))
    )
    if percent:
        rows = [{"enrolment_id": x.id, "percent": percent} for x in changed]
        connection.execute(extra_time.insert(), rows)
    actions = [
        f"Changed the extra time in exams of {x} from {before.get(x.id, 0)}% to {percent}%"
        for x in changed
    ]
    record_all(by, actions, connection, class_id=class_.id)
    for assignment in list_assignments(class_, connection):
        if assignment.exam:
            lengthen_sittings(assignment, connection)


def lengthen_sittings(exam: Assignment, connection: Connection) -> None:
    """Gives each running sitting the time that its learner is now allowed, if that is longer."""
    allowed = load_minutes_allowed(exam, enrolments.c.class_id == exam.class_id, connection)
    sat, moment = lock_sittings(exam, connection), now()
    ends = {
        x.learner_id: end
        for enrolment_id, x in sat.items()
        if moment < x.ends_at < (end := x.started_at + timedelta(minutes=allowed[enrolment_id]))
    }
    move_ends(exam, ends, connection)


def add_time(
    exam: Assignment,
    learners: Sequence[Enrolment],
    minutes: int,
    reason: str,
    by: User | None,
    connection: Connection,
    *,
    reopen: bool,
) -> int:
    """Gives learners more minutes, and returns how many of them got any.

    A sitting that has ended is left alone or, with `reopen`, runs again for that long from now.
    What its learner did in between stays practice.
    """
    lock_class(exam.class_id, connection)
    sat, moment = lock_sittings(exam, connection), now()
    given = [x for x in learners if reopen or x.id not in sat or sat[x.id].ends_at > moment]
    if not given:
        raise UserError("Everyone's time has ended. Choose a learner, or everyone.", "who")
    started = [sat[x.id] for x in given if x.id in sat]
    ends = {x.learner_id: max(x.ends_at, moment) + timedelta(minutes=minutes) for x in started}
    record_gaps(exam, [x for x in started if x.ends_at < moment], moment, connection)
    move_ends(exam, ends, connection)
    removal = added_time.delete().filter_by(assignment_id=exam.id)
    removal = removal.where(added_time.c.enrolment_id.in_([x.id for x in given]))
    before = {x.enrolment_id: x.minutes for x in connection.execute(removal.returning(added_time))}
    rows = [{"enrolment_id": x.id, "minutes": before.get(x.id, 0) + minutes} for x in given]
    connection.execute(added_time.insert().values(assignment_id=exam.id), rows)
    who = str(given[0]) if len(given) == 1 else f"{len(given)} learners"
    action = f"Gave {who} {minutes} more minute{'s' * (minutes != 1)} in {exam.title}"
    record(by, action, connection, class_id=exam.class_id, reason=reason)
    return len(given)


def lock_sittings(exam: Assignment, connection: Connection) -> dict[int, Row[Any]]:
    """Returns the exam's rows of `sittings` by enrolment id, locked in the order of collection."""
    query = (
        select(enrolments.c.id, *sittings.c["learner_id", "started_at", "ends_at", "gaps"])
        .join_from(sittings, enrolments, enrolments.c.learner_id == sittings.c.learner_id)
        .where(enrolments.c.class_id == exam.class_id, sittings.c.assignment_id == exam.id)
        .order_by(sittings.c.learner_id)
        .with_for_update(of=sittings)
    )
    return {row.id: row for row in connection.execute(query)}


def move_ends(exam: Assignment, ends: Mapping[int, datetime], connection: Connection) -> None:
    """Makes each sitting run until its new end. `ends` is by learner id."""
    update = sittings.update().filter_by(assignment_id=exam.id, learner_id=bindparam("learner"))
    if rows := [{"learner": learner_id, "ends_at": end} for learner_id, end in ends.items()]:
        connection.execute(update.values(finished_early=False, collected=False), rows)


def record_gaps(
    exam: Assignment, ended: Sequence[Row[Any]], reopened_at: datetime, connection: Connection
) -> None:
    """Adds to each of these sittings the time from its end to its reopening."""
    update = sittings.update().filter_by(assignment_id=exam.id, learner_id=bindparam("learner"))
    rows = [
        {
            "learner": x.learner_id,
            "gaps": [*x.gaps, [x.ends_at.isoformat(), reopened_at.isoformat()]],
        }
        for x in ended
    ]
    if rows:
        connection.execute(update, rows)


def export_exam_time(
    enrolment: Enrolment, result: AssignmentResult, connection: Connection
) -> dict[str, object]:
    """Returns a learner's time in an exam, for their account's export."""
    if not result.assignment.exam:
        return {}
    own, sitting = enrolments.c.id == enrolment.id, result.sitting
    return {
        "extra_time_percent": load_entitlements(own, connection).get(enrolment.id, 0),
        "minutes_allowed": load_minutes_allowed(result.assignment, own, connection)[enrolment.id],
        "started_at": sitting and sitting.started_at,
        "ends_at": sitting and sitting.ends_at,
        "results_held": result.is_held,
    }
