"""One mark: the submissions behind it, comments on them, and its override."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool

from app.course.model import Course
from app.db import Database
from app.errors import UserError
from app.teaching.classes import Class
from app.teaching.marks.comments import add_comment, delete_comment, list_comments
from app.teaching.marks.overrides import set_override
from app.teaching.marks.submission_detail import SubmissionDetail, diff_lines, get_submission_detail
from app.web.account.forms import local_redirect
from app.web.bodies import RowId
from app.web.dependencies import CurrentCourse, CurrentSite, Db, Instructor, Staff
from app.web.rate_limits import RUNS
from app.web.teach.dependencies import CurrentClass
from app.web.teach.forms import page
from app.web.teach.marks.dependencies import MARK, CurrentMark, FormFields, LearnerMark

router = APIRouter()


@dataclass(frozen=True)
class MarkPage:
    """A mark's page, open at one submission and comparing it with another."""

    request: Request
    class_: Class
    cell: LearnerMark
    course: Course
    db: Database
    shown: SubmissionDetail | None
    against: SubmissionDetail | None

    @property
    def url(self) -> str:
        return self.cell.url + (f"?submission={self.shown.id}" if self.shown else "")

    def render(self, error: UserError | None = None, **context: object) -> Response:
        row, mark = self.cell.enrolment, self.cell.mark
        with self.db.read() as connection:
            work = {"class_id": row.class_id, "exercise": mark.exercise}
            comments = list_comments(row.learner_id, connection, **work)
        hunks = self.shown and self.against and diff_lines(self.against.code, self.shown.code)
        context = {**vars(self), "comments": comments, "hunks": hunks, "hidden": None, **context}
        del context["request"]
        return page(self.request, "marks/mark", error, **context)


def current_mark_page(
    request: Request,
    class_: CurrentClass,
    cell: CurrentMark,
    course: CurrentCourse,
    db: Db,
    submission: int | None = None,
    against: int | None = None,
) -> MarkPage:
    """Unless told otherwise: the submission that earned the mark, against the one before it."""
    ids, best = [credit.attempt.id for credit in cell.mark.credits], cell.mark.best
    if not {submission, against} <= {None, *ids}:
        raise HTTPException(404, f"{cell.enrolment.name} has no such submission to this exercise.")
    submission = submission or (best.attempt.id if best else max(ids, default=0))
    against = against or max((x for x in ids if x < submission), default=0)
    with db.read() as connection:
        shown, other = (
            get_submission_detail(x, connection) if x else None for x in (submission, against)
        )
    return MarkPage(request, class_, cell, course, db, shown, other)


CurrentMarkPage = Annotated[MarkPage, Depends(current_mark_page)]


@router.get(MARK)
def mark_page(view: CurrentMarkPage) -> Response:
    return view.render()


@router.get(MARK + "/hidden")
async def hidden_cases(staff: Staff, view: CurrentMarkPage, site: CurrentSite) -> Response:
    """No hidden case is stored: the code is run again on its seed, and nothing is recorded."""
    shown, found = view.shown, view.course.exercises.get(view.cell.mark.exercise or "")
    if shown is None or found is None:
        raise HTTPException(404, "There is no submission to run, or no such exercise any more.")
    site.rates.spend(RUNS, staff.id)
    report = await site.runs.run(staff, lambda x: x.inspect(found.exercise, shown.code, shown.seed))
    return await run_in_threadpool(view.render, hidden=report)


@router.post(MARK + "/comments")
def comment(by: Staff, view: CurrentMarkPage, typed: FormFields, db: Db) -> Response:
    row, slug = view.cell.enrolment, view.cell.mark.exercise
    about = view.shown.id if view.shown else None
    try:
        with db.write() as connection:
            add_comment(row, slug, about, typed.get("text", ""), by, connection)
    except UserError as error:
        return view.render(error, typed=typed)
    return local_redirect(f"{view.url}#comments")


@router.post(MARK + "/comments/{comment_id}/delete")
def uncomment(by: Staff, view: CurrentMarkPage, comment_id: RowId, db: Db) -> Response:
    row = view.cell.enrolment
    with db.write() as connection:
        for found in list_comments(
            row.learner_id, connection, class_id=row.class_id, id=comment_id
        ):
            delete_comment(found, row, by, connection)
    return local_redirect(f"{view.url}#comments")


@router.post(MARK + "/override")
def override(by: Instructor, view: CurrentMarkPage, typed: FormFields, db: Db) -> Response:
    row, assignment, slot = view.cell.enrolment, view.cell.result.assignment, view.cell.mark.slot
    points, reason = None if "remove" in typed else typed.get("points", ""), typed.get("reason", "")
    try:
        with db.write() as connection:
            set_override(row, assignment, slot.id, points, reason, by, view.course, connection)
    except UserError as error:
        return view.render(error, typed=typed)
    return local_redirect(view.url)
