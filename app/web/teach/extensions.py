"""One assignment's page, where extensions are given."""

from fastapi import APIRouter, Request, Response

from app.accounts import AccountError
from app.course.model import Course
from app.db import Database
from app.teaching import extensions, planning
from app.teaching.assignments import Assignment
from app.teaching.classes import Class
from app.teaching.consequences import Consequences, consequences_of
from app.teaching.errors import TeachingError
from app.teaching.rosters import roster_of
from app.teaching.typed import whole_from
from app.web.account.forms import go_to
from app.web.dependencies import CurrentCourse, Db, Instructor
from app.web.teach.dependencies import CurrentClass
from app.web.teach.forms import page
from app.web.teach.marking import ASSIGNMENT, CurrentAssignment, Posted, seal_of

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
    typed: Posted,
    course: CurrentCourse,
    db: Db,
) -> Response:
    try:
        # With both left empty, nobody means to remove an extension.
        typed_days = typed.get("days") or ("0" if typed.get("attempts") else "")
        days = whole_from(typed_days, 0, extensions.MAX_DAYS, "days")
        attempts = whole_from(typed.get("attempts") or "0", 0, extensions.MAX_ATTEMPTS, "attempts")
        with db.read() as connection:
            roster = roster_of(class_, connection, withdrawn=True)
            if not (chosen := [row for row in roster if f"for-{row.id}" in typed]):
                raise TeachingError("Tick at least one learner.", "learners")
            new = extensions.as_extended(old, chosen, days, attempts)
            consequences = consequences_of(old, new, class_, course, connection)
        consequences.warnings.extend(extensions.shortenings(old, new, chosen))
        if consequences.do_harm and typed.get("confirmed") != seal_of(typed):
            return overview(request, class_, old, course, db, typed, consequences=consequences)
        with db.write() as connection:
            extensions.extend(old, chosen, days, attempts, typed.get("reason", ""), by, connection)
    except AccountError as error:
        return overview(request, class_, old, course, db, typed, error)
    return go_to(f"{old.url}#extensions")


def overview(
    request: Request,
    class_: Class,
    assignment: Assignment,
    course: Course,
    db: Database,
    typed: planning.Fields,
    error: AccountError | None = None,
    consequences: Consequences | None = None,
) -> Response:
    with db.read() as connection:
        roster = roster_of(class_, connection, withdrawn=True)
    public = planning.public_exercises(course)
    return page(
        request,
        "assignment",
        error,
        class_=class_,
        course=course,
        assignment=assignment,
        roster=roster,
        typed=typed,
        public=[x for x in planning.possible_exercises(assignment.slots, course) if x in public],
        drifted=planning.has_drifted(assignment, course),
        describe=extensions.describe,
        consequences=consequences,
        seal=seal_of(typed),
    )
