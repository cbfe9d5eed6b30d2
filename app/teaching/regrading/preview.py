"""Calculates what a regrade would change. Applying the regrade uses the same calculation."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from sqlalchemy import Connection, select

from app.course.model import Course
from app.db.tables import enrolments
from app.teaching.assignments.model import Assignment
from app.teaching.classes import Class, list_classes
from app.teaching.marks.calculate import Mark
from app.teaching.marks.gradebook import Gradebook, get_gradebook
from app.teaching.regrading.regrades import Regrade
from app.teaching.regrading.reruns import Rerun, list_reruns
from app.teaching.rosters.roster import Enrolment


@dataclass(frozen=True)
class MarkChange:
    """A change to the mark that one learner has earned in one slot."""

    class_: Class
    enrolment: Enrolment
    assignment: Assignment
    mark: Mark
    after: Decimal | None

    @property
    def before(self) -> Decimal | None:
        return self.mark.earned

    @property
    def gain(self) -> Decimal:
        return (self.after or Decimal(0)) - (self.before or 0)

    @property
    def falls(self) -> bool:
        """True if the mark goes down, or if no submission counts any more."""
        return self.gain < 0 or self.after is None


@dataclass(frozen=True)
class RegradePreview:
    reruns: Sequence[Rerun]
    adopted: Sequence[Rerun]
    """The reruns whose new gradings would count."""
    changes: Sequence[MarkChange]
    is_stale: bool
    """True if any rerun used a different version of the exercise from the course's."""

    @property
    def gains(self) -> list[MarkChange]:
        """The marks that rise. An overridden mark stays, so it is neither a gain nor a loss."""
        return [x for x in self.changes if not x.mark.override and not x.falls]

    @property
    def losses(self) -> list[MarkChange]:
        return [x for x in self.changes if not x.mark.override and x.falls]

    @property
    def changed_reruns(self) -> list[Rerun]:
        """The adopted reruns whose verdict or score differs from the old one."""
        return [rerun for rerun in self.adopted if rerun.differs]

    @property
    def failed(self) -> list[Rerun]:
        return [rerun for rerun in self.reruns if rerun.failed]

    @property
    def summary(self) -> str:
        return (
            f"Verdicts changed: {len(self.changed_reruns)} of {len(self.reruns)}. "
            f"Marks up: {len(self.gains)}, down: {len(self.losses)}"
        )


def preview_regrade(
    regrade: Regrade, course: Course, connection: Connection, *, never_lower: bool = False
) -> RegradePreview:
    reruns = list_reruns(regrade, connection)
    adopted = [x for x in reruns if x.can_count and not (never_lower and x.lowers)]
    changes = list(mark_changes(adopted, course, connection))
    if never_lower:
        # Even a better verdict can lower a mark: a submission that was `invalid` may now use up an
        # attempt, and push a later submission over the limit.
        losing_learners = {change.enrolment.learner_id for change in changes if change.falls}
        adopted = [x for x in adopted if x.learner_id not in losing_learners]
        changes = [x for x in changes if x.enrolment.learner_id not in losing_learners]
    page = course.exercises.get(regrade.exercise)
    is_stale = not page or any(rerun.digest != page.exercise.digest for rerun in reruns)
    return RegradePreview(reruns, adopted, changes, is_stale)


def mark_changes(
    reruns: Sequence[Rerun], course: Course, connection: Connection
) -> Iterator[MarkChange]:
    """Yields the marks that the reruns would change.

    Every class is searched, because a submission's grading counts in all of its learner's classes.
    """
    preview_outcomes = {
        x.submission_id: (x.after.verdict, x.after.score) for x in reruns if x.differs
    }
    affected = {x.learner_id for x in reruns if x.differs}
    enrolled = connection.execute(select(*enrolments.c["class_id", "learner_id"]))
    class_ids = {class_id for class_id, learner_id in enrolled if learner_id in affected}
    for class_ in (x for x in list_classes(connection) if x.id in class_ids):
        before = get_gradebook(class_, course, connection, withdrawn=True)
        after = get_gradebook(
            class_, course, connection, withdrawn=True, preview_outcomes=preview_outcomes
        )
        earned = {(row.id, mark.slot.id): mark.earned for row, _, mark in all_marks(after)}
        for enrolment, assignment, mark in all_marks(before):
            if (points := earned.get((enrolment.id, mark.slot.id), mark.earned)) != mark.earned:
                yield MarkChange(class_, enrolment, assignment, mark, points)


def all_marks(gradebook: Gradebook) -> Iterator[tuple[Enrolment, Assignment, Mark]]:
    for row in gradebook.rows:
        for result in row.results:
            yield from ((row.enrolment, result.assignment, mark) for mark in result.marks)
