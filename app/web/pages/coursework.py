"""A learner's assignments and marks."""

from fastapi import APIRouter, Request, Response

from app.learning.progress import get_progress
from app.teaching.coursework import get_coursework
from app.teaching.rosters.enrolment import list_requested_classes
from app.web.account.forms import PRIVATE
from app.web.dependencies import AccountUser, CurrentCourse, Db
from app.web.rendering import render

router = APIRouter()


@router.get("/assignments")
def coursework_page(
    request: Request, learner: AccountUser, course: CurrentCourse, db: Db
) -> Response:
    get_progress(learner, course, db)  # This draws their picks, if it is their first visit.
    coursework = get_coursework(learner, course, db)
    with db.read() as connection:
        asked = list_requested_classes(learner, connection)
    response = render(request, "coursework.html", course=course, coursework=coursework, asked=asked)
    response.headers.update(PRIVATE)
    return response
