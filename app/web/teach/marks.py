"""One mark: the submissions behind it, comments on them, and its override."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool

from app.accounts import AccountError
from app.course.model import Course
from app.db import Database
from app.teaching.classes import Class
from app.teaching.comments import add_comment, comments_to, delete_comment
from app.teaching.evidence import Evidence, differences, evidence_of
from app.teaching.overrides import set_override
from app.web.account.forms import go_to
from app.web.bodies import RowId
from app.web.dependencies import CurrentCourse, CurrentSite, Db, Instructor, Staff
from app.web.rates import RUNS
from app.web.teach.dependencies import CurrentClass
from app.web.teach.forms import page
from app.web.teach.marking import MARK, Cell, CurrentCell, Posted

router = APIRouter()


@dataclass(frozen=True)
class View:
    """A mark's page, open at one submission and comparing it with another."""

    request: Request
    class_: Class
    cell: Cell
    course: Course
    db: Database
    shown: Evidence | None
    against: Evidence | None

    @property
    def url(self) -> str:
        return self.cell.url + (f"?submission={self.shown.id}" if self.shown else "")

    def render(self, error: AccountError | None = None, **context: object) -> Response:
        row, mark = self.cell.enrolment, self.cell.mark
        with self.db.read() as connection:
            work = {"class_id": row.class_id, "exercise": mark.exercise}
            comments = comments_to(row.learner_id, connection, **work)
        hunks = self.shown and self.against and differences(self.against.code, self.shown.code)
        context = {**vars(self), "comments": comments, "hunks": hunks, "hidden": None, **context}
        del context["request"]
        return page(self.request, "mark", error, **context)


def current_view(
    request: Request,
    class_: CurrentClass,
    cell: CurrentCell,
    course: CurrentCourse,
    db: Db,
    submission: int | None = None,
    against: int | None = None,
) -> View:
    """Unless told otherwise: the submission that earned the mark, against the one before it."""
    ids, best = [credit.attempt.id for credit in cell.mark.credits], cell.mark.best
    if not {submission, against} <= {None, *ids}:
        raise HTTPException(404, f"{cell.enrolment.name} has no such submission to this exercise.")
    submission = submission or (best.attempt.id if best else max(ids, default=0))
    against = against or max((x for x in ids if x < submission), default=0)
    with db.read() as connection:
        shown, other = (evidence_of(x, connection) if x else None for x in (submission, against))
    return View(request, class_, cell, course, db, shown, other)


CurrentView = Annotated[View, Depends(current_view)]


@router.get(MARK)
def mark_page(view: CurrentView) -> Response:
    return view.render()


@router.get(MARK + "/hidden")
async def hidden_cases(staff: Staff, view: CurrentView, site: CurrentSite) -> Response:
    """No hidden case is stored: the code is run again on its seed, and nothing is recorded."""
    shown, found = view.shown, view.course.exercises.get(view.cell.mark.exercise or "")
    if shown is None or found is None:
        raise HTTPException(404, "There is no submission to run, or no such exercise any more.")
    site.rates.spend(RUNS, staff.id)
    report = await site.runs.run(staff, lambda x: x.inspect(found.exercise, shown.code, shown.seed))
    return await run_in_threadpool(view.render, hidden=report)


@router.post(MARK + "/comments")
def comment(by: Staff, view: CurrentView, typed: Posted, db: Db) -> Response:
    row, slug = view.cell.enrolment, view.cell.mark.exercise
    about = view.shown.id if view.shown else None
    try:
        with db.write() as connection:
            add_comment(row, slug, about, typed.get("text", ""), by, connection)
    except AccountError as error:
        return view.render(error, typed=typed)
    return go_to(f"{view.url}#comments")


@router.post(MARK + "/comments/{comment_id}/delete")
def uncomment(by: Staff, view: CurrentView, comment_id: RowId, db: Db) -> Response:
    row = view.cell.enrolment
    with db.write() as connection:
        for found in comments_to(row.learner_id, connection, class_id=row.class_id, id=comment_id):
            delete_comment(found, row, by, connection)
    return go_to(f"{view.url}#comments")


@router.post(MARK + "/override")
def override(by: Instructor, view: CurrentView, typed: Posted, db: Db) -> Response:
    row, assignment, slot = view.cell.enrolment, view.cell.result.assignment, view.cell.mark.slot
    points, reason = None if "remove" in typed else typed.get("points", ""), typed.get("reason", "")
    try:
        with db.write() as connection:
            set_override(row, assignment, slot.id, points, reason, by, view.course, connection)
    except AccountError as error:
        return view.render(error, typed=typed)
    return go_to(view.url)
