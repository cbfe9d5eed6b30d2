"""The page of one mark: its submissions, their comments, and its override."""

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
from app.teaching.marks.submission_detail import SubmissionDetail, diff_files, get_submission_detail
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
    """The state of a mark's page. It shows the submission `shown`, compared with `against`."""

    request: Request
    class_: Class
    learner_mark: LearnerMark
    course: Course
    db: Database
    shown: SubmissionDetail | None
    against: SubmissionDetail | None

    @property
    def url(self) -> str:
        return self.learner_mark.url + (f"?submission={self.shown.id}" if self.shown else "")

    def render(self, error: UserError | None = None, **context: object) -> Response:
        enrolment, mark = self.learner_mark.enrolment, self.learner_mark.mark
        with self.db.read() as connection:
            work = {"class_id": enrolment.class_id, "exercise": mark.exercise}
            comments = list_comments(enrolment.learner_id, connection, **work)
        diffs = self.shown and self.against and diff_files(self.against.sources, self.shown.sources)
        context = {**vars(self), "comments": comments, "diffs": diffs, "hidden": None, **context}
        del context["request"]
        return page(self.request, "marks/mark", error, **context)


def current_mark_page(
    request: Request,
    class_: CurrentClass,
    learner_mark: CurrentMark,
    course: CurrentCourse,
    db: Db,
    submission: int | None = None,
    against: int | None = None,
) -> MarkPage:
    """Loads the mark's page for the submissions that the query string names.

    By default it shows the submission that earned the mark, compared with the one before it.
    """
    ids, best = (
        [credit.submission.id for credit in learner_mark.mark.credits],
        learner_mark.mark.best,
    )
    if not {submission, against} <= {None, *ids}:
        raise HTTPException(
            404, f"{learner_mark.enrolment.name} has no such submission to this exercise."
        )
    submission = submission or (best.submission.id if best else max(ids, default=0))
    against = against or max((x for x in ids if x < submission), default=0)
    with db.read() as connection:
        shown, other = (
            get_submission_detail(x, connection) if x else None for x in (submission, against)
        )
    return MarkPage(request, class_, learner_mark, course, db, shown, other)


CurrentMarkPage = Annotated[MarkPage, Depends(current_mark_page)]


@router.get(MARK)
def mark_page(view: CurrentMarkPage) -> Response:
    return view.render()


@router.get(MARK + "/hidden")
async def hidden_cases(staff: Staff, view: CurrentMarkPage, site: CurrentSite) -> Response:
    """Shows the hidden cases that a submission fails.

    Hidden cases are not stored, so the code is run again with its seed. The result is not saved.
    """
    shown, found = view.shown, view.course.exercises.get(view.learner_mark.mark.exercise or "")
    if shown is None or found is None:
        raise HTTPException(404, "There is no submission to run, or no such exercise any more.")
    site.rates.spend(RUNS, staff.id)
    code = shown.files or shown.code
    report = await site.runs.run(staff, lambda x: x.inspect(found.exercise, code, shown.seed))
    return await run_in_threadpool(view.render, hidden=report)


@router.post(MARK + "/comments")
def post_comment(by: Staff, view: CurrentMarkPage, typed: FormFields, db: Db) -> Response:
    enrolment, slug = view.learner_mark.enrolment, view.learner_mark.mark.exercise
    submission_id = view.shown.id if view.shown else None
    try:
        with db.write() as connection:
            add_comment(enrolment, slug, submission_id, typed.get("text", ""), by, connection)
    except UserError as error:
        return view.render(error, typed=typed)
    return local_redirect(f"{view.url}#comments")


@router.post(MARK + "/comments/{comment_id}/delete")
def remove_comment(by: Staff, view: CurrentMarkPage, comment_id: RowId, db: Db) -> Response:
    enrolment = view.learner_mark.enrolment
    with db.write() as connection:
        for found in list_comments(
            enrolment.learner_id, connection, class_id=enrolment.class_id, id=comment_id
        ):
            delete_comment(found, enrolment, by, connection)
    return local_redirect(f"{view.url}#comments")


@router.post(MARK + "/override")
def post_override(by: Instructor, view: CurrentMarkPage, typed: FormFields, db: Db) -> Response:
    enrolment, assignment, slot = (
        view.learner_mark.enrolment,
        view.learner_mark.result.assignment,
        view.learner_mark.mark.slot,
    )
    points, reason = None if "remove" in typed else typed.get("points", ""), typed.get("reason", "")
    try:
        with db.write() as connection:
            set_override(
                enrolment, assignment, slot.id, points, reason, by, view.course, connection
            )
    except UserError as error:
        return view.render(error, typed=typed)
    return local_redirect(view.url)
