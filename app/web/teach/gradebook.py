"""The gradebook, and one learner's row of it."""

from fastapi import APIRouter, Request, Response

from app.accounts.names import folded
from app.teaching.assignments import assignments_of
from app.teaching.comments import comments_to
from app.teaching.gradebook import gradebook_of, results_of
from app.web.dependencies import CurrentCourse, Db
from app.web.teach.dependencies import CLASS, CurrentClass, CurrentEnrolment
from app.web.teach.forms import page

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
) -> Response:
    with db.read() as connection:
        assignments = assignments_of(class_, connection)
        shown = [x for x in assignments if x.id == assignment] or assignments
        book = gradebook_of(class_, course, connection, withdrawn=withdrawn, assignments=shown)
    rows = book.rows
    for word in folded(q).split():
        rows = [x for x in rows if word in folded(" ".join(x.enrolment.details().values()))]
    return page(
        request,
        "gradebook",
        class_=class_,
        course=course,
        assignments=assignments,
        shown=shown,
        rows=rows,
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
