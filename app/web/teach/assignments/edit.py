"""The pages that list, add, edit and delete a class's assignments."""

from dataclasses import replace

from fastapi import APIRouter, HTTPException, Request, Response

from app.course.model import Course
from app.errors import UserError
from app.teaching.assignments import edit, form
from app.teaching.assignments.change_preview import ChangePreview, preview_change
from app.teaching.assignments.course_edits import pending_changes
from app.teaching.assignments.model import Assignment, list_assignments
from app.teaching.assignments.public_solutions import public_exercises
from app.teaching.classes import Class
from app.teaching.exams.form import POOLS
from app.teaching.marking.questions import is_marked_by_hand
from app.teaching.marking.second_looks import count_open_requests
from app.web.account.forms import local_redirect
from app.web.dependencies import CurrentCourse, Db, Instructor
from app.web.teach.dependencies import CLASS, CurrentClass
from app.web.teach.forms import page
from app.web.teach.marks.dependencies import ASSIGNMENT, CurrentAssignment, FormFields, form_digest

router = APIRouter()


@router.get(CLASS + "/assignments")
def assignments_page(
    request: Request, class_: CurrentClass, course: CurrentCourse, db: Db
) -> Response:
    with db.read() as connection:
        assignments = list_assignments(class_, connection)
        by_hand = [x for x in assignments if is_marked_by_hand(x, course, connection)]
        requests = count_open_requests(by_hand, course, connection)
    return page(
        request,
        "assignments/assignments",
        class_=class_,
        course=course,
        assignments=assignments,
        open_requests=requests,
        levels=[lesson for lesson in course.lessons if form.level_slots(lesson)],
        marking_changed=[x for x in assignments if pending_changes(x, course)],
        level_changed=[x for x in assignments if form.level_has_changed(x, course)],
    )


@router.get(CLASS + "/assignments/new")
def new_page(
    request: Request,
    _: Instructor,
    class_: CurrentClass,
    course: CurrentCourse,
    lesson: str = "",
    exam: bool = False,
) -> Response:
    level = course.lesson_keyed(lesson)
    if lesson and not level:
        raise HTTPException(404, "The course has no such level.")
    typed = form.blank_fields(class_, level)
    if exam and not level:
        typed = {**typed, "exam": "on", "holds_results": "on"}
    return render_form(request, class_, course, None, typed)


@router.post(CLASS + "/assignments")
def add_assignment(
    request: Request,
    by: Instructor,
    class_: CurrentClass,
    typed: FormFields,
    course: CurrentCourse,
    db: Db,
) -> Response:
    try:
        plan = form.parse_assignment(typed, class_, course, None)
        with db.write() as connection:
            assignment = edit.add_assignment(plan, by, course, connection)
    except UserError as error:
        return render_form(request, class_, course, None, typed, error)
    return local_redirect(assignment.url)


@router.get(ASSIGNMENT + "/edit")
def edit_page(
    request: Request,
    _: Instructor,
    class_: CurrentClass,
    old: CurrentAssignment,
    course: CurrentCourse,
) -> Response:
    typed = {**form.assignment_fields(old), "seen": edit.assignment_version(old)}
    return render_form(request, class_, course, old, typed)


@router.post(ASSIGNMENT + "/edit")
def edit_assignment(
    request: Request,
    by: Instructor,
    class_: CurrentClass,
    old: CurrentAssignment,
    typed: FormFields,
    course: CurrentCourse,
    db: Db,
) -> Response:
    """Saves an edit. If the edit has effects, first shows them and asks for confirmation."""
    try:
        plan = form.parse_assignment(typed, class_, course, old)
        with db.read() as connection:
            preview = preview_change(old, plan, class_, course, connection)
        if preview and typed.get("confirmed") != form_digest(typed, preview):
            return render_form(request, class_, course, old, typed, preview=preview)
        with db.write() as connection:
            edit.change_assignment(typed.get("seen", ""), plan, by, course, connection)
    except UserError as error:
        return render_form(request, class_, course, old, typed, error)
    return local_redirect(old.url)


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
        preview = preview_change(old, replace(old, slots=()), class_, course, connection)
        by_hand = is_marked_by_hand(old, course, connection)
    context = {"class_": class_, "assignment": old, "preview": preview, "by_hand": by_hand}
    return page(request, "assignments/delete", None, **context)


@router.post(ASSIGNMENT + "/delete")
def delete_assignment(
    by: Instructor, class_: CurrentClass, old: CurrentAssignment, course: CurrentCourse, db: Db
) -> Response:
    with db.write() as connection:
        edit.delete_assignment(old, by, course, connection)
    return local_redirect(f"{class_.url}/assignments")


def render_form(
    request: Request,
    class_: Class,
    course: Course,
    old: Assignment | None,
    typed: form.Fields,
    error: UserError | None = None,
    preview: ChangePreview | None = None,
) -> Response:
    """Renders the form for a new assignment, or for editing `old`."""
    lesson = course.lesson_keyed(typed.get("lesson"))
    current = form.level_slots(lesson) if lesson else ()
    slots = old.slots if old else current
    return page(
        request,
        "assignments/form",
        error,
        class_=class_,
        course=course,
        assignment=old,
        typed=typed,
        slots=slots,
        new_level_slots=current if old and form.level_has_changed(old, course) else None,
        marking_changes=pending_changes(old, course) if old else [],
        possible=form.possible_exercises(slots, course),
        exercise_groups=form.assignable_exercises(course, old),
        public=public_exercises(course),
        pools=POOLS,
        default_points=form.DEFAULT_POINTS,
        preview=preview,
        digest=preview and form_digest(typed, preview),
    )
