"""The pages for the list of classes, a class's settings, and the audit logs."""

from datetime import UTC
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from app.course.model import Course
from app.errors import UserError
from app.teaching import classes
from app.teaching.audit import list_entries
from app.teaching.classes import Class, permitted_classes
from app.web.account.forms import TextField, local_redirect
from app.web.bodies import MAX_INTEGER
from app.web.dependencies import Administrator, AnyStaff, ClassCreator, Db, Instructor, get_site
from app.web.teach.dependencies import CLASS, CurrentClass
from app.web.teach.forms import page, redirect_if_permitted

LOG_PAGE_SIZE = 100

BeforeEntry = Annotated[int | None, Query(ge=1, le=MAX_INTEGER)]

router = APIRouter()


@router.get("/teach")
def home(_: AnyStaff, request: Request, db: Db) -> Response:
    return home_page(request, db)


@router.post("/teach/classes")
def add_class(
    by: ClassCreator,
    request: Request,
    db: Db,
    name: TextField = "",
    time_zone: TextField = "",
    course: TextField = "",
) -> Response:
    try:
        key = chosen_course(request, course).key
        with db.write() as connection:
            return local_redirect(classes.add_class(key, name, time_zone, by, connection).url)
    except UserError as error:
        return home_page(request, db, error, name=name, time_zone=time_zone, course=course)


@router.get(f"{CLASS}/settings")
def settings(_: Instructor, request: Request, class_: CurrentClass) -> Response:
    return settings_page(request, class_)


@router.post(f"{CLASS}/settings")
def change_class(
    by: Instructor,
    request: Request,
    class_: CurrentClass,
    db: Db,
    name: TextField = "",
    time_zone: TextField = "",
) -> Response:
    try:
        with db.write() as connection:
            classes.change_class(class_, name, time_zone, by, connection)
    except UserError as error:
        return settings_page(request, class_, error, name=name, time_zone=time_zone)
    return local_redirect(f"{class_.url}/settings?saved")


@router.post(f"{CLASS}/code")
def change_code(by: Instructor, class_: CurrentClass, db: Db) -> Response:
    with db.write() as connection:
        classes.change_code(class_, by, connection)
    return local_redirect(f"{class_.url}/settings?saved")


@router.post(f"{CLASS}/delete")
def delete_class(
    by: Instructor, request: Request, class_: CurrentClass, db: Db, confirmation: TextField = ""
) -> Response:
    if confirmation.split() != class_.name.split():
        error = UserError("This is not the name of the class.", "confirmation")
        return settings_page(request, class_, error)
    with db.write() as connection:
        classes.delete_class(class_, by, connection)
    return redirect_if_permitted("/teach", by, class_, db)


@router.get(f"{CLASS}/log")
def class_log(
    request: Request, class_: CurrentClass, db: Db, before: BeforeEntry = None
) -> Response:
    with db.read() as connection:
        entries = list_entries(class_.id, connection, LOG_PAGE_SIZE + 1, before)
    return page(
        request,
        "classes/log",
        class_=class_,
        entries=entries,
        page_size=LOG_PAGE_SIZE,
        zone=class_.zone,
    )


@router.get("/teach/log")
def site_log(_: Administrator, request: Request, db: Db, before: BeforeEntry = None) -> Response:
    with db.read() as connection:
        entries = list_entries(None, connection, LOG_PAGE_SIZE + 1, before)
    return page(request, "classes/site-log", entries=entries, page_size=LOG_PAGE_SIZE, zone=UTC)


def chosen_course(request: Request, course_id: str) -> Course:
    """Returns the course of a new class. A site with only one does not ask."""
    courses = get_site(request).courses
    if not (course_id or courses.are_several):
        return courses.first
    if course := courses.with_id(course_id):
        return course
    raise UserError("Choose a course from the list.", "course")


def home_page(request: Request, db: Db, error: UserError | None = None, **typed: str) -> Response:
    with db.read() as connection:
        found = permitted_classes(request.state.viewer, "view_class", connection)
        counts = classes.get_headcounts(connection)
    typed = {"time_zone": found[-1].time_zone if found else "", **typed}
    context = {"classes": found, "counts": counts, "zones": classes.time_zones(), "typed": typed}
    return page(request, "classes/home", error, **context)


def settings_page(
    request: Request, class_: Class, error: UserError | None = None, **typed: str
) -> Response:
    typed = {"name": class_.name, "time_zone": class_.time_zone, **typed}
    return page(
        request, "classes/settings", error, class_=class_, zones=classes.time_zones(), typed=typed
    )
