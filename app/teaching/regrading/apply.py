"""Applies a regrade, so that its gradings count. The old gradings stay in the database."""

from collections.abc import Sequence

from sqlalchemy import Connection, bindparam

from app.accounts import User
from app.accounts.users import lock_accounts
from app.course.model import Course
from app.db.columns import now
from app.db.tables import gradings, regrades, reruns
from app.errors import UserError
from app.teaching.assignments.model import exercise_title
from app.teaching.audit import record
from app.teaching.form_fields import parse_remark
from app.teaching.marks.calculate import format_points
from app.teaching.regrading.preview import MarkChange, RegradePreview, preview_regrade
from app.teaching.regrading.regrades import get_regrade

EXERCISE_CHANGED = "This regrade ran on another version of the exercise. Start a new regrade."


def apply_regrade(
    regrade_id: int,
    by: User | None,
    course: Course,
    connection: Connection,
    *,
    never_lower: bool = False,
    reason: str = "",
) -> RegradePreview:
    """Applies a finished regrade, logs each mark that changes, and returns the changes."""
    reason = parse_remark(reason, "reason")
    lock_accounts(connection)
    regrade = get_regrade(regrade_id, connection)
    if regrade.applied_at:
        raise UserError("This regrade has been applied already.")
    if regrade.is_running:
        raise UserError("This regrade is still running. Wait for its preview.")
    preview = preview_regrade(regrade, course, connection, never_lower=never_lower)
    if preview.is_stale:
        raise UserError(EXERCISE_CHANGED)
    adopt_gradings(preview, connection)
    applied = regrades.update().values(applied_at=now(), never_lower=never_lower)
    connection.execute(applied.filter_by(id=regrade_id))

    title = exercise_title(regrade.exercise, course)
    for change in preview.changes:
        record(
            by, describe_change(change, title), connection, class_id=change.class_.id, reason=reason
        )
    mode = ", never lowering a mark" if never_lower else ""
    summary = (
        f"Applied regrade {regrade_id}, of {title} for {regrade.scope}{mode}. {preview.summary}"
    )
    for class_id in {regrade.class_id, *(change.class_.id for change in preview.changes)}:
        record(by, summary, connection, class_id=class_id, reason=reason)
    return preview


def adopt_gradings(preview: RegradePreview, connection: Connection) -> None:
    """Makes the adopted gradings current, and records the previous grading of every rerun."""
    # Clear the old gradings first, because a submission must never have two current gradings.
    set_current([x.before.grading_id for x in preview.adopted], False, connection)
    set_current([x.after.grading_id for x in preview.adopted], True, connection)
    adopted = {x.submission_id for x in preview.adopted}
    rows = [
        {
            "rerun": x.after.grading_id,
            "before_id": x.before.grading_id,
            "adopted": x.submission_id in adopted,
        }
        for x in preview.reruns
    ]
    if rows:
        connection.execute(reruns.update().filter_by(grading_id=bindparam("rerun")), rows)


def set_current(grading_ids: Sequence[int], current: bool, connection: Connection) -> None:
    if grading_ids:
        update = gradings.update().filter_by(id=bindparam("grading")).values(current=current)
        connection.execute(update, [{"grading": x} for x in grading_ids])


def describe_change(change: MarkChange, title: str) -> str:
    return (
        f"Regraded {title} for {change.enrolment} in {change.assignment.title}: "
        f"from {format_points(change.before)} to {format_points(change.after)}"
        f"{' (the override stands)' if change.mark.override else ''}"
    )
