"""What a regrade would do. Applying it does just this."""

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
    """To what one learner has earned in one slot."""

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
        return self.gain < 0 or self.after is None


@dataclass(frozen=True)
class RegradePreview:
    reruns: Sequence[Rerun]
    adopted: Sequence[Rerun]
    """Those whose new verdicts would count."""
    changes: Sequence[MarkChange]
    is_stale: bool
    """Whether any was run by another version of the exercise than the course's."""

    @property
    def gains(self) -> list[MarkChange]:
        """An override stands whatever is earned, so it is neither a gain nor a loss."""
        return [x for x in self.changes if not x.mark.override and not x.falls]

    @property
    def losses(self) -> list[MarkChange]:
        return [x for x in self.changes if not x.mark.override and x.falls]

    @property
    def altered(self) -> list[Rerun]:
        return [rerun for rerun in self.adopted if rerun.differs]

    @property
    def failed(self) -> list[Rerun]:
        return [rerun for rerun in self.reruns if rerun.failed]

    @property
    def summary(self) -> str:
        return (
            f"Verdicts changed: {len(self.altered)} of {len(self.reruns)}. "
            f"Marks up: {len(self.gains)}, down: {len(self.losses)}"
        )


def preview_regrade(
    regrade: Regrade, course: Course, connection: Connection, *, never_lower: bool = False
) -> RegradePreview:
    reruns = list_reruns(regrade, connection)
    adopted = [x for x in reruns if x.can_count and not (never_lower and x.lowers)]
    changes = list(changes_from(adopted, course, connection))
    if never_lower:
        # Even a better verdict can cost marks, by using up one of the attempts that a cap allows.
        losers = {change.enrolment.learner_id for change in changes if change.falls}
        adopted = [x for x in adopted if x.learner_id not in losers]
        changes = [x for x in changes if x.enrolment.learner_id not in losers]
    page = course.exercises.get(regrade.exercise)
    is_stale = not page or any(rerun.digest != page.exercise.digest for rerun in reruns)
    return RegradePreview(reruns, adopted, changes, is_stale)


def changes_from(
    reruns: Sequence[Rerun], course: Course, connection: Connection
) -> Iterator[MarkChange]:
    """In every class, since a submission has one verdict however many its learner is in."""
    instead = {x.submission_id: (x.after.verdict, x.after.score) for x in reruns if x.differs}
    affected = {x.learner_id for x in reruns if x.differs}
    members = connection.execute(select(*enrolments.c["class_id", "learner_id"]))
    theirs = {class_id for class_id, learner_id in members if learner_id in affected}
    for class_ in (x for x in list_classes(connection) if x.id in theirs):
        before = get_gradebook(class_, course, connection, withdrawn=True)
        after = get_gradebook(class_, course, connection, withdrawn=True, instead=instead)
        earned = {(row.id, mark.slot.id): mark.earned for row, _, mark in marks_in(after)}
        for enrolment, assignment, mark in marks_in(before):
            if (points := earned.get((enrolment.id, mark.slot.id), mark.earned)) != mark.earned:
                yield MarkChange(class_, enrolment, assignment, mark, points)


def marks_in(gradebook: Gradebook) -> Iterator[tuple[Enrolment, Assignment, Mark]]:
    for row in gradebook.rows:
        for result in row.results:
            yield from ((row.enrolment, result.assignment, mark) for mark in result.marks)
