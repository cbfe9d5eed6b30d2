"""Gathers what the pages show of a group of equal mistakes."""

from collections.abc import Sequence
from dataclasses import dataclass

from anyio import from_thread
from sqlalchemy import Connection

from app.accounts import User
from app.course.model import ExercisePage
from app.grading.repairs import get_repairs
from app.teaching.classes import Class
from app.teaching.marks.submission_detail import DiffLine, SubmissionDetail, diff_repair
from app.teaching.reports.mistake_groups import (
    MistakeGroup,
    get_typical_submission,
    with_smallest_failure,
)
from app.teaching.reports.mistake_notes import MistakeNote, get_notes
from app.web.site import Site
from grader.report import Repair, Report


@dataclass(frozen=True)
class GroupView:
    group: MistakeGroup
    url: str
    typical: SubmissionDetail
    repair: Repair | None
    """The repair of the typical submission, or None until the search has ended."""
    note: MistakeNote | None

    @property
    def report(self) -> Report:
        assert self.typical.current.report
        return with_smallest_failure(self.typical.current.report)

    @property
    def repair_diff(self) -> dict[str, list[list[DiffLine]]]:
        return diff_repair(self.typical, self.repair) if self.repair else {}


def load_views(
    groups: Sequence[MistakeGroup], class_: Class, page: ExercisePage, connection: Connection
) -> list[GroupView]:
    notes = get_notes(class_, page.slug, connection)
    examples = [get_typical_submission(group, connection) for group in groups]
    repairs = get_repairs([x.id for x in examples], page.exercise, connection)
    return [
        GroupView(
            group,
            f"{class_.url}/mistakes/{page.slug}/{group.behaviour}",
            typical,
            repairs[typical.id].repair if typical.id in repairs else None,
            notes.get(group.behaviour),
        )
        for group, typical in zip(groups, examples, strict=True)
    ]


def search_for_repairs(
    views: Sequence[GroupView], page: ExercisePage, staff: User, site: Site
) -> None:
    """Starts a search for each missing repair. The page shows them when it next updates itself."""
    for view in views if page.can_be_repaired else ():
        if view.repair is None:
            from_thread.run_sync(site.repairs.search, staff, page.exercise, view.typical.id)
