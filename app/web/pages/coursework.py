"""A learner's assignments and marks."""

from fastapi import APIRouter, Request, Response

from app.learning.progress import progress_of
from app.teaching.coursework import coursework_of
from app.teaching.joining import classes_asked
from app.web.account.forms import PRIVATE
from app.web.dependencies import CurrentCourse, Db, Member
from app.web.rendering import render

router = APIRouter()


@router.get("/assignments")
def coursework_page(request: Request, learner: Member, course: CurrentCourse, db: Db) -> Response:
    progress_of(learner, course, db)  # This draws their picks, if it is their first visit.
    coursework = coursework_of(learner, course, db)
    with db.read() as connection:
        asked = classes_asked(learner, connection)
    response = render(request, "coursework.html", course=course, coursework=coursework, asked=asked)
    response.headers.update(PRIVATE)
    return response
