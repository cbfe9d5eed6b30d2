"""Adds, changes and deletes assignments. Anything deleted is first written to the audit log."""

import hashlib
from dataclasses import replace

from sqlalchemy import Connection, select

from app.accounts import User
from app.accounts.names import normalise_login
from app.course.model import Course
from app.db.tables import assignments, enrolments, overrides, pool_exercises, slots
from app.errors import UserError
from app.teaching.assignments.course_copy import store_course_copy
from app.teaching.assignments.course_edits import describe_copy_changes, first_copy
from app.teaching.assignments.deadlines import format_time
from app.teaching.assignments.earlier_terms import record_earlier_terms
from app.teaching.assignments.extensions import describe_extension, list_extensions
from app.teaching.assignments.model import (
    UNSAVED,
    Assignment,
    Slot,
    exercise_title,
    reload_assignment,
)
from app.teaching.audit import record, record_all
from app.teaching.classes import lock_class
from app.teaching.exams.extra_time import lengthen_sittings
from app.teaching.exams.form import require_same_exercises
from app.teaching.marks.calculate import format_points
from app.teaching.rosters.roster import enrolments_from_rows

EDIT_CONFLICT = "Someone has changed this assignment since you opened it. Reload it, and try again."


def add_assignment(
    plan: Assignment, by: User | None, course: Course, connection: Connection
) -> Assignment:
    """Stores the unsaved assignment `plan`, and returns it with its new ids."""
    lock_class(plan.class_id, connection)
    require_unique_title(plan, connection)
    insert = assignments.insert().returning(assignments.c.id)
    plan = replace(plan, id=connection.scalar(insert, assignment_row(plan)))
    store_slots(plan, connection)
    store_course_copy(plan.id, first_copy(plan, course, connection), connection)
    record(by, f"Assigned {describe_assignment(plan, course)}", connection, class_id=plan.class_id)
    return reload_assignment(plan, connection)


def change_assignment(
    edited_version: str, plan: Assignment, by: User | None, course: Course, connection: Connection
) -> None:
    """Replaces a stored assignment with `plan`, and logs the differences.

    `edited_version` is the `assignment_version` from when the form was opened. If the assignment
    has changed since then, the edit is refused.
    """
    lock_class(plan.class_id, connection)
    old = reload_assignment(plan, connection)
    if assignment_version(old) != edited_version:
        raise UserError(EDIT_CONFLICT)
    require_unique_title(plan, connection)
    require_same_exercises(old, plan)
    before, after = describe_details(old, course), describe_details(plan, course)
    pairs = {x: (before.get(x, "none"), after.get(x, "none")) for x in before | after}
    changes = [f"{x} from {was} to {now}" for x, (was, now) in pairs.items() if was != now]
    changes += describe_copy_changes(old, plan, course)
    if changes:
        action = f"Changed the assignment {old.title}: {'; '.join(changes)}"
        record(by, action, connection, class_id=old.class_id)
    kept = {slot.id for slot in plan.slots}
    for slot in old.slots:
        if slot.id not in kept:
            drop_slot(slot, old, by, course, connection)
    record_earlier_terms(old, replace(plan, extensions=old.extensions), connection)
    connection.execute(assignments.update().filter_by(id=old.id), assignment_row(plan))
    store_slots(plan, connection)
    if plan.exam:
        lengthen_sittings(plan, connection)
    store_course_copy(plan.id, plan.course_copy, connection)


def delete_assignment(
    assignment: Assignment, by: User | None, course: Course, connection: Connection
) -> None:
    """Deletes an assignment with its slots, overrides and extensions.

    Submissions, reviews and comments stay, so assigning the same exercises again restores the
    earned marks.
    """
    lock_class(assignment.class_id, connection)
    old = reload_assignment(assignment, connection)
    for slot in old.slots:
        drop_slot(slot, old, by, course, connection)
    dropped = [
        f"Dropped the extension of {old.title} for {x}: {describe_extension(old.extensions[x.id])}"
        for x in list_extensions(old, connection)
    ]
    record_all(by, dropped, connection, class_id=old.class_id)
    action = f"Deleted the assignment {describe_assignment(old, course)}"
    record(by, action, connection, class_id=old.class_id)
    connection.execute(assignments.delete().filter_by(id=old.id))


def assignment_version(assignment: Assignment) -> str:
    """Returns a hash of the assignment's settings, slots and points, but not its extensions."""
    points = sorted(assignment.course_copy.points.items())
    content = ascii((assignment_row(assignment), assignment.slots, points))
    return hashlib.sha256(content.encode()).hexdigest()


def require_unique_title(plan: Assignment, connection: Connection) -> None:
    others = select(assignments.c.title).filter_by(class_id=plan.class_id)
    titles = connection.scalars(others.where(assignments.c.id != plan.id))
    if normalise_login(plan.title) in map(normalise_login, titles):
        raise UserError("This class has an assignment with this title already.", "title")


def assignment_row(plan: Assignment) -> dict[str, object]:
    columns = ("class_id", "title", "lesson", "held", "hints", "style_points", "own_late_day_limit")
    terms = ("opens_at", "due_at", "closes_at", "penalty", "cap")
    return {
        **{x: getattr(plan, x) for x in columns},
        **{x: getattr(plan.terms, x) for x in terms},
        "exam_minutes": plan.exam and plan.exam.minutes,
        "holds_results": bool(plan.exam and plan.exam.holds_results),
    }


def store_slots(plan: Assignment, connection: Connection) -> None:
    """Inserts the assignment's new slots, and updates the position and points of the others."""
    for position, slot in enumerate(plan.slots):
        row: dict[str, object] = {"position": position, "points": slot.points}
        if slot.id == UNSAVED:
            subject = {"exercise": slot.exercise, "lesson": slot.lesson, "topic": slot.topic}
            row |= {"pool": slot.pool, "draw": slot.draw, "assignment_id": plan.id}
            connection.execute(slots.insert(), {**row, **subject})
        else:
            connection.execute(slots.update().filter_by(id=slot.id), row)
    connection.execute(pool_exercises.delete().filter_by(assignment_id=plan.id))
    if pools := {slug: slot.pool for slot in plan.slots for slug in slot.choices}:
        rows = [{"assignment_id": plan.id, "exercise": x, "pool": pools[x]} for x in pools]
        connection.execute(pool_exercises.insert(), rows)


def drop_slot(
    slot: Slot, assignment: Assignment, by: User | None, course: Course, connection: Connection
) -> None:
    """Deletes a slot, and logs each override that is deleted with it."""
    found = connection.execute(select(overrides).filter_by(slot_id=slot.id))
    by_enrolment = {row.enrolment_id: row for row in found}
    rows = connection.execute(select(enrolments).where(enrolments.c.id.in_(by_enrolment))).all()
    for enrolment in enrolments_from_rows(rows):
        override = by_enrolment[enrolment.id]
        where = f"{enrolment}, {assignment.title}, {slot.title(course)}"
        action = f"Dropped the override to {format_points(override.points)} for {where}"
        record(by, action, connection, class_id=assignment.class_id, reason=override.reason)
    connection.execute(slots.delete().filter_by(id=slot.id))


def describe_details(assignment: Assignment, course: Course) -> dict[str, str]:
    """Returns each of the assignment's settings as text, for the audit log."""
    terms, style = assignment.terms, assignment.style_points
    late_days = assignment.own_late_day_limit
    return {
        "title": assignment.title,
        "opening": format_time(terms.opens_at, terms.zone),
        "due": format_time(terms.due_at, terms.zone),
        "closing": format_time(terms.closes_at, terms.zone),
        "penalty": f"{format_points(terms.penalty)}% a day",
        "attempts": str(terms.cap or "unlimited"),
        "solutions": "held" if assignment.held else "not held",
        "hints": "on" if assignment.allows_hints else "off",
        "exercises": ", ".join(
            f"{x.title(course)} ({format_points(x.points)})" for x in assignment.slots
        ),
        **({"points for code style": format_points(style)} if style else {}),
        **({} if late_days is None else {"limit on late days": str(late_days)}),
        **describe_exam(assignment, course),
    }


def describe_exam(assignment: Assignment, course: Course) -> dict[str, str]:
    if not (exam := assignment.exam):
        return {}
    return {
        "time limit": f"{exam.minutes} minutes",
        "results": "held until released" if exam.holds_results else "not held",
        **{
            f"pool {slot.pool}": ", ".join(exercise_title(x, course) for x in slot.choices)
            for slot in assignment.slots
            if slot.pool
        },
    }


def describe_assignment(assignment: Assignment, course: Course) -> str:
    details = describe_details(assignment, course)
    return f"{details.pop('title')}: " + "; ".join(f"{x} {value}" for x, value in details.items())
