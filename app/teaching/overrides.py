"""A mark set by hand. It stands, whatever is submitted or regraded later, until it is removed."""

from sqlalchemy import Connection

from app.accounts import Learner
from app.course.model import Course
from app.db.columns import now
from app.db.mark_tables import overrides
from app.teaching.assignments import Assignment
from app.teaching.audit import COMMAND_LINE, record
from app.teaching.classes import lock
from app.teaching.errors import TeachingError
from app.teaching.gradebook import results_of
from app.teaching.marks import Mark, figure
from app.teaching.rosters import Enrolment
from app.teaching.typed import decimal_from, remark_from

NO_REASON = "Give a reason. It is kept in the class's log."


def set_override(
    enrolment: Enrolment,
    assignment: Assignment,
    slot_id: int,
    typed_points: str | None,
    typed_reason: str,
    by: Learner | None,
    course: Course,
    connection: Connection,
) -> None:
    """With no points, removes the override."""
    lock(enrolment.class_id, connection)
    (result,) = results_of(enrolment, [assignment], course, connection)
    mark = next(mark for mark in result.marks if mark.slot.id == slot_id)
    what = f"{enrolment}, {assignment.title}, {mark.slot.title(course)}"
    key = {"enrolment_id": enrolment.id, "slot_id": slot_id}
    points = None
    if typed_points is not None:
        points = decimal_from(typed_points, 0, mark.slot.points, "points")
    reason = remark_from(typed_reason, "reason", if_empty=NO_REASON)
    connection.execute(overrides.delete().filter_by(**key))
    if points is None:
        action = f"Removed the override for {what}: {restored(mark)}"
    else:
        row = {"points": points, "reason": reason, "author": by.name if by else COMMAND_LINE}
        connection.execute(overrides.insert(), {**key, **row, "made_at": now()})
        before = "no mark" if mark.points is None else figure(mark.points)
        action = f"Overrode the mark for {what}: from {before} to {figure(points)}"
    record(by, action, connection, class_id=enrolment.class_id, reason=reason)


def restored(mark: Mark) -> str:
    if mark.override is None:
        raise TeachingError("This override has been removed already.")
    earned = "no mark" if mark.earned is None else figure(mark.earned)
    return f"from {figure(mark.override.points)} back to {earned}"
