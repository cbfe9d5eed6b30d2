"""Makes a regrade's verdicts the ones that count. The old ones stay in the database."""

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

STALE = "These ran on another version of the exercise than the course now has. Run them again."


def apply_regrade(
    number: int,
    by: User | None,
    course: Course,
    connection: Connection,
    *,
    never_lower: bool = False,
    reason: str = "",
) -> RegradePreview:
    """Returns what it did."""
    reason = parse_remark(reason, "reason")
    lock_accounts(connection)
    regrade = get_regrade(number, connection)
    if regrade.applied_at:
        raise UserError("This regrade has been applied already.")
    if regrade.is_running:
        raise UserError("This regrade is still running. Wait for its preview.")
    preview = preview_regrade(regrade, course, connection, never_lower=never_lower)
    if preview.is_stale:
        raise UserError(STALE)
    adopt(preview, connection)
    applied = regrades.update().values(applied_at=now(), never_lower=never_lower)
    connection.execute(applied.filter_by(id=number))

    title = exercise_title(regrade.exercise, course)
    for change in preview.changes:
        record(by, described(change, title), connection, class_id=change.class_.id, reason=reason)
    how = ", never lowering a mark" if never_lower else ""
    summary = f"Applied regrade {number}, of {title} for {regrade.whose}{how}. {preview.summary}"
    for class_id in {regrade.class_id, *(change.class_.id for change in preview.changes)}:
        record(by, summary, connection, class_id=class_id, reason=reason)
    return preview


def adopt(preview: RegradePreview, connection: Connection) -> None:
    # The old ones first: a submission may never have two that count.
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


def set_current(numbers: Sequence[int], current: bool, connection: Connection) -> None:
    if numbers:
        update = gradings.update().filter_by(id=bindparam("number")).values(current=current)
        connection.execute(update, [{"number": number} for number in numbers])


def described(change: MarkChange, title: str) -> str:
    return (
        f"Regraded {title} for {change.enrolment} in {change.assignment.title}: "
        f"from {format_points(change.before)} to {format_points(change.after)}"
        f"{' (the override stands)' if change.mark.override else ''}"
    )
