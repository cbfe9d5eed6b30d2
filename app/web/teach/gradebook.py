"""The gradebook, and one learner's row of it."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from app.accounts.names import folded
from app.teaching.assignments import assignments_of
from app.teaching.comments import comments_to
from app.teaching.gradebook import among, results_of, rows_of
from app.teaching.rosters import roster_of
from app.web.dependencies import CurrentCourse, Db
from app.web.teach.dependencies import CLASS, CurrentClass, CurrentEnrolment
from app.web.teach.forms import page

PER_PAGE = 100

router = APIRouter()


@router.get(CLASS + "/gradebook")
def gradebook_page(
    request: Request,
    class_: CurrentClass,
    course: CurrentCourse,
    db: Db,
    assignment: int = 0,
    q: str = "",
    withdrawn: bool = False,
    start: Annotated[int, Query(ge=0)] = 0,
) -> Response:
    with db.read() as connection:
        assignments = assignments_of(class_, connection)
        shown = [x for x in assignments if x.id == assignment] or assignments
        roster = roster_of(class_, connection, withdrawn=withdrawn)
        for word in folded(q).split():
            roster = [x for x in roster if word in folded(" ".join(x.details().values()))]
        start = start if start < len(roster) else 0
        listed = roster[start : start + PER_PAGE]
        rows = rows_of(listed, among(listed), shown, course, connection)
    return page(
        request,
        "gradebook",
        class_=class_,
        course=course,
        assignments=assignments,
        shown=shown,
        roster=roster,
        rows=rows,
        start=start,
        per_page=PER_PAGE,
        typed={"assignment": assignment, "q": q, "withdrawn": withdrawn},
    )


@router.get(CLASS + "/gradebook/{enrolment_id}")
def learner_page(
    request: Request,
    class_: CurrentClass,
    enrolment: CurrentEnrolment,
    course: CurrentCourse,
    db: Db,
) -> Response:
    with db.read() as connection:
        results = results_of(enrolment, assignments_of(class_, connection), course, connection)
        comments = comments_to(enrolment.learner_id, connection, class_id=class_.id)
    context = {"enrolment": enrolment, "results": results, "comments": comments}
    return page(request, "learner-marks", None, class_=class_, course=course, **context)
