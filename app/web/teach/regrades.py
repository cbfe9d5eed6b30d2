"""Regrades, and the submissions that could not be graded. Both span every class."""

from fastapi import APIRouter, HTTPException, Request, Response

from app.accounts import AccountError
from app.course.model import Course
from app.db import Database
from app.teaching.assignments import title_of
from app.teaching.classes import all_classes
from app.teaching.errors import TeachingError
from app.teaching.faults import faults_of
from app.teaching.planning import on_offer
from app.teaching.regrading import applying, regrades
from app.teaching.regrading.previews import preview_of
from app.teaching.regrading.reruns import reruns_of
from app.web.account.forms import Ticked, Typed, go_to
from app.web.bodies import RowId
from app.web.dependencies import CurrentCourse, CurrentSite, Db, Instructor, Staff
from app.web.teach.forms import page

EVERYONE = "everyone"

router = APIRouter(prefix="/teach")


@router.get("/regrades")
def regrade_list(
    _: Staff, request: Request, course: CurrentCourse, db: Db, exercise: str = "", whose: str = ""
) -> Response:
    return list_page(request, course, db, exercise=exercise, whose=whose)


@router.post("/regrades")
def start_regrade(
    by: Instructor, request: Request, site: CurrentSite, exercise: Typed = "", whose: Typed = ""
) -> Response:
    course = site.courses.current
    try:
        with site.db.write() as connection:
            class_ = next((x for x in all_classes(connection) if str(x.id) == whose), None)
            if exercise not in course.exercises:
                raise TeachingError("Choose an exercise from the list.", "exercise")
            if not class_ and whose != EVERYONE:
                raise TeachingError("Choose a class from the list, or everyone.", "whose")
            regrade = regrades.start(course.exercises[exercise], class_, by, connection)
    except AccountError as error:
        return list_page(request, course, site.db, error, exercise=exercise, whose=whose)
    site.grading.dispatcher.offer(regrade.total)
    return go_to(regrade.url)


@router.get("/regrades/{number}")
def show_regrade(
    _: Staff,
    request: Request,
    number: RowId,
    course: CurrentCourse,
    db: Db,
    never_lower: bool = False,
) -> Response:
    return regrade_page(request, number, never_lower, course, db)


@router.post("/regrades/{number}/apply")
def apply_regrade(
    by: Instructor,
    request: Request,
    number: RowId,
    course: CurrentCourse,
    db: Db,
    never_lower: Ticked = False,
    reason: Typed = "",
) -> Response:
    try:
        with db.write() as connection:
            applying.apply(number, by, course, connection, never_lower=never_lower, reason=reason)
    except AccountError as error:
        return regrade_page(request, number, never_lower, course, db, error, reason=reason)
    return go_to(f"/teach/regrades/{number}")


@router.post("/regrades/{number}/discard")
def discard_regrade(_: Instructor, number: RowId, db: Db) -> Response:
    with db.write() as connection:
        regrades.discard(number, connection)
    return go_to("/teach/regrades")


@router.get("/faults")
def fault_list(_: Staff, request: Request, course: CurrentCourse, db: Db) -> Response:
    with db.read() as connection:
        faults = faults_of(connection)
    return page(request, "faults", faults=faults, course=course)


def list_page(
    request: Request, course: Course, db: Database, error: AccountError | None = None, **typed: str
) -> Response:
    with db.read() as connection:
        found = {
            "regrades": regrades.regrades_where(connection),
            "classes": all_classes(connection),
        }
    context = {"course": course, "offer": on_offer(course, None)}
    return page(request, "regrades", error, typed=typed, **found, **context)


def regrade_page(
    request: Request,
    number: int,
    never_lower: bool,
    course: Course,
    db: Database,
    error: AccountError | None = None,
    **typed: str,
) -> Response:
    context: dict[str, object] = {"never_lower": never_lower}
    with db.read() as connection:
        try:
            regrade = regrades.regrade_numbered(number, connection)
        except regrades.NoSuchRegrade as missing:
            raise HTTPException(404, str(missing)) from None
        if regrade.applied_at:
            context["reruns"] = reruns_of(regrade, connection)
        elif not regrade.is_running:
            context["preview"] = preview_of(regrade, course, connection, never_lower=never_lower)
            context["faults"] = faults_of(connection, regrade)
    title = title_of(regrade.exercise, course)
    return page(request, "regrade", error, regrade=regrade, title=title, typed=typed, **context)
