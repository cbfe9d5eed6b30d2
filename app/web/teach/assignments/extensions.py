"""One assignment's page, where extensions are given."""

from fastapi import APIRouter, Request, Response

from app.course.model import Course
from app.db import Database
from app.errors import UserError
from app.teaching.assignments import extensions, form
from app.teaching.assignments.change_preview import ChangePreview, preview_change
from app.teaching.assignments.model import Assignment
from app.teaching.classes import Class
from app.teaching.form_fields import parse_integer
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
    """`extend` is an enrolment to have ticked."""
    typed = {f"for-{extend}": "on"} if extend else {}
    if extension := assignment.extensions.get(extend):
        typed |= {"days": str(extension.days), "attempts": str(extension.attempts)}
    return overview(request, class_, assignment, course, db, typed)


@router.post(ASSIGNMENT + "/extensions")
def extend(
    request: Request,
    by: Instructor,
    class_: CurrentClass,
    old: CurrentAssignment,
    typed: FormFields,
    course: CurrentCourse,
    db: Db,
) -> Response:
    try:
        # With both left empty, nobody means to remove an extension.
        typed_days = typed.get("days") or ("0" if typed.get("attempts") else "")
        days = parse_integer(typed_days, 0, extensions.MAX_DAYS, "days")
        attempts = parse_integer(
            typed.get("attempts") or "0", 0, extensions.MAX_ATTEMPTS, "attempts"
        )
        with db.read() as connection:
            roster = get_roster(class_, connection, withdrawn=True)
            if not (chosen := [row for row in roster if f"for-{row.id}" in typed]):
                raise UserError("Tick at least one learner.", "learners")
            new = extensions.with_extensions(old, chosen, days, attempts)
            consequences = preview_change(old, new, class_, course, connection)
        consequences.warnings.extend(extensions.shortened_extension_warnings(old, new, chosen))
        if consequences.do_harm and typed.get("confirmed") != form_digest(typed):
            return overview(request, class_, old, course, db, typed, consequences=consequences)
        with db.write() as connection:
            extensions.set_extensions(
                old, chosen, days, attempts, typed.get("reason", ""), by, connection
            )
    except UserError as error:
        return overview(request, class_, old, course, db, typed, error)
    return local_redirect(f"{old.url}#extensions")


def overview(
    request: Request,
    class_: Class,
    assignment: Assignment,
    course: Course,
    db: Database,
    typed: form.Fields,
    error: UserError | None = None,
    consequences: ChangePreview | None = None,
) -> Response:
    with db.read() as connection:
        roster = get_roster(class_, connection, withdrawn=True)
    public = form.public_exercises(course)
    return page(
        request,
        "assignments/assignment",
        error,
        class_=class_,
        course=course,
        assignment=assignment,
        roster=roster,
        typed=typed,
        public=[x for x in form.possible_exercises(assignment.slots, course) if x in public],
        drifted=form.level_has_changed(assignment, course),
        describe=extensions.describe_extension,
        consequences=consequences,
        seal=form_digest(typed),
    )
