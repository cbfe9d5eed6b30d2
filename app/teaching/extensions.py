"""More days, or more attempts, for some of a class."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sqlalchemy import Connection, select

from app.accounts import Learner
from app.db.class_tables import enrolments
from app.db.mark_tables import extensions
from app.teaching.assignments import Assignment, Extension
from app.teaching.audit import record
from app.teaching.classes import lock
from app.teaching.rosters import Enrolment, enrolments_in
from app.teaching.typed import remark_from

MAX_DAYS = 366
MAX_ATTEMPTS = 1000


def extend(
    assignment: Assignment,
    chosen: Sequence[Enrolment],
    days: int,
    attempts: int,
    reason: str,
    by: Learner | None,
    connection: Connection,
) -> None:
    """Replaces any extension that they have. With no days and no attempts, removes it."""
    reason = remark_from(reason, "reason")
    lock(assignment.class_id, connection)
    for enrolment in chosen:
        key = {"assignment_id": assignment.id, "enrolment_id": enrolment.id}
        removal = extensions.delete().filter_by(**key).returning(*extensions.c["days", "attempts"])
        earlier = connection.execute(removal).first()
        if days or attempts:
            connection.execute(extensions.insert(), {**key, "days": days, "attempts": attempts})
        before, after = Extension(*earlier or (0, 0)), Extension(days, attempts)
        if before != after:
            action = f"Changed the extension of {assignment.title} for {enrolment}"
            action += f" from {describe(before)} to {describe(after)}"
            record(by, action, connection, class_id=assignment.class_id, reason=reason)


def as_extended(
    assignment: Assignment, chosen: Sequence[Enrolment], days: int, attempts: int
) -> Assignment:
    """As `extend` would leave it."""
    granted = {x.id: Extension(days, attempts, x.withdrawn) for x in chosen}
    return replace(assignment, extensions={**assignment.extensions, **granted})


def shortenings(old: Assignment, new: Assignment, chosen: Sequence[Enrolment]) -> Iterator[str]:
    """An extension for many must not quietly cut the longer one that one of them has."""
    for enrolment in chosen:
        before, after = old.extensions.get(enrolment.id), new.extensions[enrolment.id]
        if before and (after.days < before.days or after.attempts < before.attempts):
            yield f"{enrolment} goes from {describe(before)} to {describe(after)}."


def extended_in(assignment: Assignment, connection: Connection) -> list[Enrolment]:
    query = select(enrolments).where(enrolments.c.id.in_(assignment.extensions))
    return enrolments_in(connection.execute(query.order_by(enrolments.c.id)).all())


def describe(extension: Extension) -> str:
    amounts = (extension.days, "day"), (extension.attempts, "attempt")
    return " and ".join(f"{n} {noun}{'s' * (n != 1)}" for n, noun in amounts if n) or "none"
