"""A class's assignments: the list, and making, changing and deleting one."""

from dataclasses import replace

from fastapi import APIRouter, HTTPException, Request, Response

from app.accounts import AccountError
from app.course.model import Course
from app.teaching import assigning, planning
from app.teaching.assignments import Assignment, assignments_of
from app.teaching.classes import Class
from app.teaching.consequences import Consequences, consequences_of
from app.web.account.forms import go_to
from app.web.dependencies import CurrentCourse, Db, Instructor
from app.web.teach.dependencies import CLASS, CurrentClass
from app.web.teach.forms import page
from app.web.teach.marking import ASSIGNMENT, CurrentAssignment, Posted, seal_of

router = APIRouter()


@router.get(CLASS + "/assignments")
def assignments_page(
    request: Request, class_: CurrentClass, course: CurrentCourse, db: Db
) -> Response:
    with db.read() as connection:
        assignments = assignments_of(class_, connection)
    return page(
        request,
        "assignments",
        class_=class_,
        course=course,
        assignments=assignments,
        levels=[lesson for lesson in course.lessons if planning.level_slots(lesson)],
        drifted=[x for x in assignments if planning.has_drifted(x, course)],
    )


@router.get(CLASS + "/assignments/new")
def new_page(
    request: Request, _: Instructor, class_: CurrentClass, course: CurrentCourse, lesson: str = ""
) -> Response:
    level = course.lesson_keyed(lesson)
    if lesson and not level:
        raise HTTPException(404, "The course has no such level.")
    return editor(request, class_, course, None, planning.blank_fields(class_, level))


@router.post(CLASS + "/assignments")
def add(
    request: Request,
    by: Instructor,
    class_: CurrentClass,
    typed: Posted,
    course: CurrentCourse,
    db: Db,
) -> Response:
    try:
        plan = planning.planned(typed, class_, course, None)
        with db.write() as connection:
            assignment = assigning.add_assignment(plan, by, course, connection)
    except AccountError as error:
        return editor(request, class_, course, None, typed, error)
    return go_to(assignment.url)


@router.get(ASSIGNMENT + "/edit")
def edit_page(
    request: Request,
    _: Instructor,
    class_: CurrentClass,
    old: CurrentAssignment,
    course: CurrentCourse,
) -> Response:
    typed = {**planning.fields_of(old), "seen": assigning.version_of(old)}
    return editor(request, class_, course, old, typed)


@router.post(ASSIGNMENT + "/edit")
def edit(
    request: Request,
    by: Instructor,
    class_: CurrentClass,
    old: CurrentAssignment,
    typed: Posted,
    course: CurrentCourse,
    db: Db,
) -> Response:
    try:
        plan = planning.planned(typed, class_, course, old)
        if typed.get("confirmed") != seal_of(typed):
            with db.read() as connection:
                if consequences := consequences_of(old, plan, class_, course, connection):
                    return editor(request, class_, course, old, typed, consequences=consequences)
        with db.write() as connection:
            assigning.change_assignment(typed.get("seen", ""), plan, by, course, connection)
    except AccountError as error:
        return editor(request, class_, course, old, typed, error)
    return go_to(old.url)


@router.get(ASSIGNMENT + "/delete")
def delete_page(
    request: Request,
    _: Instructor,
    class_: CurrentClass,
    old: CurrentAssignment,
    course: CurrentCourse,
    db: Db,
) -> Response:
    with db.read() as connection:
        consequences = consequences_of(old, replace(old, slots=()), class_, course, connection)
    context = {"class_": class_, "assignment": old, "consequences": consequences}
    return page(request, "assignment-delete", None, **context)


@router.post(ASSIGNMENT + "/delete")
def delete(
    by: Instructor, class_: CurrentClass, old: CurrentAssignment, course: CurrentCourse, db: Db
) -> Response:
    with db.write() as connection:
        assigning.delete_assignment(old, by, course, connection)
    return go_to(f"{class_.url}/assignments")


def editor(
    request: Request,
    class_: Class,
    course: Course,
    old: Assignment | None,
    typed: planning.Fields,
    error: AccountError | None = None,
    consequences: Consequences | None = None,
) -> Response:
    lesson = course.lesson_keyed(typed.get("lesson"))
    current = planning.level_slots(lesson) if lesson else ()
    slots = old.slots if old else current
    return page(
        request,
        "assignment-form",
        error,
        class_=class_,
        course=course,
        assignment=old,
        typed=typed,
        slots=slots,
        drifted_to=current if old and planning.has_drifted(old, course) else None,
        possible=planning.possible_exercises(slots, course),
        offer=planning.on_offer(course, old),
        public=planning.public_exercises(course),
        usual_points=planning.USUAL_POINTS,
        consequences=consequences,
        seal=seal_of(typed),
    )
