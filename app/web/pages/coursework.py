"""The page on which a learner sees their assignments and marks."""

from fastapi import APIRouter, Request, Response

from app.learning.progress import get_progress
from app.teaching.coursework import get_coursework
from app.teaching.regrading.notices import dismiss_notices
from app.teaching.rosters.enrolment import list_requested_classes
from app.web.account.forms import PRIVATE, local_redirect
from app.web.bodies import RowId
from app.web.dependencies import AccountUser, CurrentCourse, Db
from app.web.rendering import render

router = APIRouter()


@router.get("/assignments")
def coursework_page(request: Request, user: AccountUser, course: CurrentCourse, db: Db) -> Response:
    get_progress(user, course, db)  # Draws the learner's picks on their first visit.
    coursework = get_coursework(user, course, db)
    with db.read() as connection:
        requested_classes = list_requested_classes(user, connection)
    response = render(
        request,
        "coursework.html",
        course=course,
        coursework=coursework,
        requested_classes=requested_classes,
    )
    response.headers.update(PRIVATE)
    return response


@router.post("/assignments/notices/{last_id}/dismiss")
def dismiss_regrade_notices(user: AccountUser, last_id: RowId, db: Db) -> Response:
    with db.write() as connection:
        dismiss_notices(user, last_id, connection)
    return local_redirect("/assignments")
