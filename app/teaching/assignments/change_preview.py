"""Previews a change to an assignment, so that the instructor can confirm its effects."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from sqlalchemy import Connection

from app.course.model import Course
from app.db.columns import now
from app.teaching.assignments.model import Assignment
from app.teaching.classes import Class
from app.teaching.marks.calculate import format_points
from app.teaching.marks.gradebook import Gradebook, get_gradebook
from app.teaching.rosters.roster import Enrolment


@dataclass(frozen=True)
class TotalChange:
    """One learner's total for the assignment, before and after the change."""

    enrolment: Enrolment
    before: Decimal | None
    after: Decimal | None

    @property
    def is_loss(self) -> bool:
        return (self.after or 0) < (self.before or 0)


@dataclass(frozen=True)
class ChangePreview:
    """The effects of a change. It is falsy if the change has none."""

    changes: list[TotalChange]
    """The totals that would change, with the losses first."""
    warnings: list[str]

    def __bool__(self) -> bool:
        return bool(self.changes or self.warnings)

    @property
    def needs_confirmation(self) -> bool:
        """True if there is a warning, or if any learner's total would fall."""
        return bool(self.warnings) or any(change.is_loss for change in self.changes)


def preview_change(
    old: Assignment, new: Assignment, class_: Class, course: Course, connection: Connection
) -> ChangePreview:
    """Calculates what would happen to totals, solutions and overrides if `old` became `new`."""
    gradebook = get_gradebook(class_, course, connection, withdrawn=True, assignments=[old, new])
    totals = (TotalChange(row.enrolment, *(x.total for x in row.results)) for row in gradebook.rows)
    changes = sorted((x for x in totals if x.before != x.after), key=lambda x: not x.is_loss)
    return ChangePreview(
        changes, [*solution_warnings(old, new, course), *override_warnings(gradebook, course)]
    )


def solution_warnings(old: Assignment, new: Assignment, course: Course) -> Iterator[str]:
    """Warns if the change releases held solutions, or reopens work after they were released."""
    if old.held and old.is_over(now()) and not new.is_over(now()):
        yield "The model solutions have been released, so learners who passed may have read them."
    if not old.held or old.is_over(now()):
        return
    still_held = {x.subject for x in new.slots} if new.held and not new.is_over(now()) else set()
    if released := [slot.title(course) for slot in old.slots if slot.subject not in still_held]:
        yield f"This stops holding back the model solutions of {'; '.join(released)}."


def override_warnings(gradebook: Gradebook, course: Course) -> Iterator[str]:
    """Warns of each override whose slot is removed or gets different points.

    `gradebook` has two assignments: the old version, then the new one.
    """
    new_points = {slot.id: slot.points for slot in gradebook.assignments[1].slots}
    for row in gradebook.rows:
        for mark in row.results[0].marks:
            if mark.override is None or new_points.get(mark.slot.id) == mark.slot.points:
                continue
            prefix = f"{row.enrolment}, {mark.slot.title(course)}"
            prefix += f": the override to {format_points(mark.override.points)}"
            if mark.slot.id in new_points:
                out_of = format_points(new_points[mark.slot.id])
                yield f"{prefix} stays as it is, now out of {out_of}."
            else:
                yield f"{prefix} is dropped, and kept only in the log."
