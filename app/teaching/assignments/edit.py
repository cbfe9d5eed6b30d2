"""Makes, changes and deletes assignments. Whatever is lost is first written to the log."""

import hashlib
from dataclasses import replace

from sqlalchemy import Connection, select

from app.accounts import User
from app.accounts.names import normalise_login
from app.course.model import Course
from app.db.tables import assignments, enrolments, overrides, slots
from app.errors import UserError
from app.teaching.assignments.deadlines import format_time
from app.teaching.assignments.extensions import describe_extension, list_extensions
from app.teaching.assignments.model import UNSAVED, Assignment, Slot, find_assignment
from app.teaching.audit import record
from app.teaching.classes import lock_class
from app.teaching.marks.calculate import format_points
from app.teaching.rosters.roster import enrolments_from_rows

STALE = "Someone has changed this assignment since you opened it. Reload it, and try again."


def add_assignment(
    plan: Assignment, by: User | None, course: Course, connection: Connection
) -> Assignment:
    lock_class(plan.class_id, connection)
    check_title(plan, connection)
    number = connection.scalar(assignments.insert().returning(assignments.c.id), row_of(plan))
    plan = replace(plan, id=number)
    store_slots(plan, connection)
    record(by, f"Assigned {summary(plan, course)}", connection, class_id=plan.class_id)
    return as_stored(plan, connection)


def change_assignment(
    seen: str, plan: Assignment, by: User | None, course: Course, connection: Connection
) -> None:
    """`seen` is the version that the instructor was editing."""
    lock_class(plan.class_id, connection)
    old = as_stored(plan, connection)
    if assignment_version(old) != seen:
        raise UserError(STALE)
    check_title(plan, connection)
    before, after = describe_details(old, course), describe_details(plan, course)
    if changes := [f"{x} from {before[x]} to {after[x]}" for x in before if before[x] != after[x]]:
        action = f"Changed the assignment {old.title}: {'; '.join(changes)}"
        record(by, action, connection, class_id=old.class_id)
    kept = {slot.id for slot in plan.slots}
    for slot in old.slots:
        if slot.id not in kept:
            drop_slot(slot, old, by, course, connection)
    connection.execute(assignments.update().filter_by(id=old.id), row_of(plan))
    store_slots(plan, connection)


def delete_assignment(
    assignment: Assignment, by: User | None, course: Course, connection: Connection
) -> None:
    """Submissions and comments stay, so assigning the same again brings the earned marks back."""
    lock_class(assignment.class_id, connection)
    old = as_stored(assignment, connection)
    for slot in old.slots:
        drop_slot(slot, old, by, course, connection)
    for enrolment in list_extensions(old, connection):
        what = describe_extension(old.extensions[enrolment.id])
        action = f"Dropped the extension of {old.title} for {enrolment}: {what}"
        record(by, action, connection, class_id=old.class_id)
    record(by, f"Deleted the assignment {summary(old, course)}", connection, class_id=old.class_id)
    connection.execute(assignments.delete().filter_by(id=old.id))


def assignment_version(assignment: Assignment) -> str:
    """Changes when anything but its extensions does."""
    return hashlib.sha256(ascii((row_of(assignment), assignment.slots)).encode()).hexdigest()


def as_stored(assignment: Assignment, connection: Connection) -> Assignment:
    if stored := find_assignment(assignment.id, connection):
        return stored
    raise UserError(f"{assignment.title} has just been deleted.")


def check_title(plan: Assignment, connection: Connection) -> None:
    others = select(assignments.c.title).filter_by(class_id=plan.class_id)
    titles = connection.scalars(others.where(assignments.c.id != plan.id))
    if normalise_login(plan.title) in map(normalise_login, titles):
        raise UserError("This class has an assignment with this title already.", "title")


def row_of(plan: Assignment) -> dict[str, object]:
    own = ("class_id", "title", "lesson", "held")
    terms = ("opens_at", "due_at", "closes_at", "penalty", "cap")
    return {x: getattr(plan, x) for x in own} | {x: getattr(plan.terms, x) for x in terms}


def store_slots(plan: Assignment, connection: Connection) -> None:
    for position, slot in enumerate(plan.slots):
        row = {"position": position, "points": slot.points}
        if slot.id == UNSAVED:
            subject = {"exercise": slot.exercise, "lesson": slot.lesson, "topic": slot.topic}
            connection.execute(slots.insert(), {**row, **subject, "assignment_id": plan.id})
        else:
            connection.execute(slots.update().filter_by(id=slot.id), row)


def drop_slot(
    slot: Slot, owner: Assignment, by: User | None, course: Course, connection: Connection
) -> None:
    found = connection.execute(select(overrides).filter_by(slot_id=slot.id))
    lost = {row.enrolment_id: row for row in found}
    rows = connection.execute(select(enrolments).where(enrolments.c.id.in_(lost))).all()
    for enrolment in enrolments_from_rows(rows):
        override = lost[enrolment.id]
        mark = f"{enrolment}, {owner.title}, {slot.title(course)}"
        action = f"Dropped the override to {format_points(override.points)} for {mark}"
        record(by, action, connection, class_id=owner.class_id, reason=override.reason)
    connection.execute(slots.delete().filter_by(id=slot.id))


def describe_details(assignment: Assignment, course: Course) -> dict[str, str]:
    terms = assignment.terms
    return {
        "title": assignment.title,
        "opening": format_time(terms.opens_at, terms.zone),
        "due": format_time(terms.due_at, terms.zone),
        "closing": format_time(terms.closes_at, terms.zone),
        "penalty": f"{format_points(terms.penalty)}% a day",
        "attempts": str(terms.cap or "unlimited"),
        "solutions": "held" if assignment.held else "not held",
        "exercises": ", ".join(
            f"{x.title(course)} ({format_points(x.points)})" for x in assignment.slots
        ),
    }


def summary(assignment: Assignment, course: Course) -> str:
    details = describe_details(assignment, course)
    return f"{details.pop('title')}: " + "; ".join(f"{x} {value}" for x, value in details.items())
