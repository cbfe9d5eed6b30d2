"""The pages for regrades and grader errors. Staff see only their own classes' parts of them."""

from typing import Annotated
from zoneinfo import ZoneInfo

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from sqlalchemy import Connection

from app.accounts import User
from app.accounts.permissions import can
from app.course.model import Course
from app.db import Database
from app.errors import UserError
from app.teaching.assignments.form import assignable_exercises
from app.teaching.assignments.model import exercise_title
from app.teaching.classes import Class, list_course_classes
from app.teaching.regrading import apply, regrades
from app.teaching.regrading.regrades import Regrade
from app.teaching.regrading.reruns import list_reruns
from app.teaching.regrading.staff_view import may_open_regrade, preview_for
from app.teaching.reports.grader_errors import list_grader_errors
from app.teaching.visibility import visible_learner_ids
from app.web.account.forms import Checkbox, TextField, local_redirect
from app.web.bodies import RowId
from app.web.dependencies import (
    AnyStaff,
    CurrentSite,
    Db,
    RequestedCourse,
    require,
    served_course,
)
from app.web.teach.forms import page

EVERYONE = "everyone"

router = APIRouter(prefix="/teach")


def current_regrade(_: AnyStaff, number: RowId, db: Db) -> Regrade:
    with db.read() as connection:
        try:
            return regrades.get_regrade(number, connection)
        except regrades.NoSuchRegrade as missing:
            raise HTTPException(404, str(missing)) from None


CurrentRegrade = Annotated[Regrade, Depends(current_regrade)]


def regraded_course(user: AnyStaff, request: Request, regrade: CurrentRegrade) -> Course:
    """Returns the regrade's course, if the user may open the regrade."""
    course = served_course(request, regrade.course)
    if not may_open_regrade(user, regrade, course):
        raise HTTPException(403, "This is for the staff of the class that is regraded.")
    return course


def regrade_manager(user: AnyStaff, regrade: CurrentRegrade) -> User:
    """Returns the user, if they may apply or discard the regrade."""
    return require(user, "manage_class" if regrade.class_id else "run_site", regrade.class_id)


RegradeManager = Annotated[User, Depends(regrade_manager)]
RegradedCourse = Annotated[Course, Depends(regraded_course)]


@router.get("/regrades")
def regrades_page(
    user: AnyStaff,
    request: Request,
    course: RequestedCourse,
    site: CurrentSite,
    exercise: str = "",
    whose: str = "",
) -> Response:
    taught = [x for x in site.courses.all if can(user, "teach_course", x)]
    if taught and not can(user, "teach_course", course):
        return local_redirect(f"{taught[0].prefix}/teach/regrades")
    return render_list(request, course, site.db, exercise=exercise, whose=whose)


@router.post("/regrades")
def start_regrade(
    by: AnyStaff,
    request: Request,
    course: RequestedCourse,
    site: CurrentSite,
    exercise: TextField = "",
    whose: TextField = "",
) -> Response:
    require(by, "run_site" if whose == EVERYONE else "regrade", course)
    try:
        with site.db.write() as connection:
            classes = regradable_classes(by, course, connection)
            class_ = next((x for x in classes if str(x.id) == whose), None)
            if exercise not in course.exercises:
                raise UserError("Choose an exercise from the list.", "exercise")
            if not class_ and whose != EVERYONE:
                raise UserError("Choose a class from the list.", "whose")
            regrade = regrades.start(course.key, course.exercises[exercise], class_, by, connection)
    except UserError as error:
        return render_list(request, course, site.db, error, exercise=exercise, whose=whose)
    site.grading.dispatcher.offer()
    return local_redirect(regrade.url)


@router.get("/regrades/{number}")
def regrade_page(
    _: AnyStaff,
    request: Request,
    number: RowId,
    course: RegradedCourse,
    db: Db,
    never_lower: bool = False,
) -> Response:
    return render_regrade(request, number, never_lower, course, db)


@router.post("/regrades/{number}/apply")
def apply_regrade(
    by: RegradeManager,
    request: Request,
    number: RowId,
    course: RegradedCourse,
    db: Db,
    never_lower: Checkbox = False,
    reason: TextField = "",
    previewed: TextField = "",
) -> Response:
    try:
        apply.apply_regrade(
            number,
            by,
            course,
            db,
            never_lower=never_lower,
            reason=reason,
            previewed=previewed or None,
        )
    except UserError as error:
        return render_regrade(request, number, never_lower, course, db, error, reason=reason)
    return local_redirect(f"/teach/regrades/{number}")


@router.post("/regrades/{number}/discard")
def discard_regrade(_: RegradeManager, number: RowId, course: RequestedCourse, db: Db) -> Response:
    with db.write() as connection:
        regrades.discard(number, connection)
    return local_redirect(f"{course.prefix}/teach/regrades")


@router.get("/faults")
def grader_errors_page(viewer: AnyStaff, request: Request, db: Db) -> Response:
    with db.read() as connection:
        grader_errors = list_grader_errors(connection, viewer=viewer)
    return page(request, "reports/grader-errors", grader_errors=grader_errors)


def regradable_classes(user: User, course: Course, connection: Connection) -> list[Class]:
    return [x for x in list_course_classes(course.key, connection) if can(user, "manage_class", x)]


def class_zones(course: Course, connection: Connection) -> dict[int, ZoneInfo]:
    return {x.id: x.zone for x in list_course_classes(course.key, connection)}


def render_list(
    request: Request, course: Course, db: Database, error: UserError | None = None, **typed: str
) -> Response:
    viewer = request.state.viewer
    with db.read() as connection:
        started = regrades.list_regrades(course.key, connection)
        found = {
            "regrades": [x for x in started if may_open_regrade(viewer, x, course)],
            "classes": regradable_classes(viewer, course, connection),
            "zones": class_zones(course, connection),
        }
    context = {"course": course, "exercise_groups": assignable_exercises(course, None)}
    return page(request, "reports/regrades", error, typed=typed, **found, **context)


def render_regrade(
    request: Request,
    number: int,
    never_lower: bool,
    course: Course,
    db: Database,
    error: UserError | None = None,
    **typed: str,
) -> Response:
    context: dict[str, object] = {"never_lower": never_lower}
    viewer = request.state.viewer
    with db.read() as connection:
        try:
            regrade = regrades.get_regrade(number, connection)
        except regrades.NoSuchRegrade as missing:
            raise HTTPException(404, str(missing)) from None
        context["zones"] = class_zones(course, connection)
        if regrade.applied_at:
            learner_ids = visible_learner_ids(viewer, course.key, connection)
            context["reruns"] = list_reruns(regrade, connection, learner_ids)
        elif not regrade.is_running:
            context["preview"] = preview_for(
                viewer, regrade, course, connection, never_lower=never_lower
            )
            context["grader_errors"] = list_grader_errors(connection, regrade, viewer)
    title = exercise_title(regrade.exercise, course)
    return page(
        request, "reports/regrade", error, regrade=regrade, title=title, typed=typed, **context
    )
