"""An assignment's page, which shows its settings and has the form for extensions."""

from fastapi import APIRouter, Request, Response

from app.course.model import Course
from app.db import Database
from app.errors import UserError
from app.teaching.assignments import extensions, form
from app.teaching.assignments.change_preview import ChangePreview, preview_change
from app.teaching.assignments.course_edits import pending_changes
from app.teaching.assignments.model import Assignment, list_assignments
from app.teaching.assignments.public_solutions import public_exercises
from app.teaching.classes import Class
from app.teaching.form_fields import parse_integer
from app.teaching.marking.questions import is_marked_by_hand
from app.teaching.marks.gradebook import among, gradebook_rows
from app.teaching.rosters.roster import get_roster
from app.web.account.forms import local_redirect
from app.web.dependencies import CurrentCourse, Db, Instructor
from app.web.teach.dependencies import CurrentClass
from app.web.teach.forms import page
from app.web.teach.marks.dependencies import ASSIGNMENT, CurrentAssignment, FormFields, form_digest

router = APIRouter()


@router.get(ASSIGNMENT)
def assignment_page(
    request: Request,
    class_: CurrentClass,
    assignment: CurrentAssignment,
    course: CurrentCourse,
    db: Db,
    extend: int = 0,
) -> Response:
    """Shows the assignment. `extend` is the id of an enrolment to tick in the extension form."""
    typed = {f"for-{extend}": "on"} if extend else {}
    if extension := assignment.extensions.get(extend):
        typed |= {"days": str(extension.days), "attempts": str(extension.attempts)}
    return render_assignment(request, class_, assignment, course, db, typed)


@router.post(ASSIGNMENT + "/extensions")
def save_extensions(
    request: Request,
    by: Instructor,
    class_: CurrentClass,
    old: CurrentAssignment,
    typed: FormFields,
    course: CurrentCourse,
    db: Db,
) -> Response:
    """Saves an extension for the ticked learners. Asks first if an effect may be unexpected."""
    try:
        # Two empty fields are an error. Reading them as 0 would remove an extension by accident.
        typed_days = typed.get("days") or ("0" if typed.get("attempts") else "")
        days = parse_integer(typed_days, 0, extensions.MAX_DAYS, "days")
        attempts = parse_integer(
            typed.get("attempts") or "0", 0, extensions.MAX_ATTEMPTS, "attempts"
        )
        with db.read() as connection:
            roster = get_roster(class_, connection, withdrawn=True)
            if not (selected := [row for row in roster if f"for-{row.id}" in typed]):
                raise UserError("Tick at least one learner.", "learners")
            new = extensions.with_extensions(old, selected, days, attempts)
            preview = preview_change(old, new, class_, course, connection, selected)
        preview.warnings.extend(extensions.shortened_extension_warnings(old, new, selected))
        if preview.needs_confirmation and typed.get("confirmed") != form_digest(typed, preview):
            return render_assignment(request, class_, old, course, db, typed, preview=preview)
        with db.write() as connection:
            extensions.set_extensions(
                old, selected, days, attempts, typed.get("reason", ""), by, connection
            )
    except UserError as error:
        return render_assignment(request, class_, old, course, db, typed, error)
    return local_redirect(f"{old.url}#extensions")


def render_assignment(
    request: Request,
    class_: Class,
    assignment: Assignment,
    course: Course,
    db: Database,
    typed: form.Fields,
    error: UserError | None = None,
    preview: ChangePreview | None = None,
) -> Response:
    with db.read() as connection:
        roster = get_roster(class_, connection, withdrawn=True)
        extended = [row for row in roster if row.id in assignment.extensions]
        rows = gradebook_rows(extended, among(extended), [assignment], course, connection)
        by_hand = is_marked_by_hand(assignment, course, connection)
        others = list_assignments(class_, connection) if assignment.exam else []
    other_slots = tuple(slot for x in others if x.id != assignment.id for slot in x.slots)
    set_elsewhere = form.possible_exercises(other_slots, course)
    public, possible = public_exercises(course), form.possible_exercises(assignment.slots, course)
    return page(
        request,
        "assignments/assignment",
        error,
        class_=class_,
        course=course,
        assignment=assignment,
        roster=roster,
        extended=rows,
        by_hand=by_hand,
        typed=typed,
        public=[x for x in possible if x in public],
        readable=[x for x in possible if x in course.exercises and x not in course.private],
        also_assigned=[x for x in possible if x in set_elsewhere],
        marking_changed=bool(pending_changes(assignment, course)),
        level_changed=form.level_has_changed(assignment, course),
        describe_extension=extensions.describe_extension,
        preview=preview,
        digest=preview and form_digest(typed, preview),
    )
