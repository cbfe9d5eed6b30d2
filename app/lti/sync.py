"""Decides which LMS courses have work due, and does one round of that work for one of them."""

import time
from collections.abc import Callable
from datetime import timedelta

from sqlalchemy import ColumnElement, Connection, Select, and_, func, or_, select

from app.course.served import ServedCourses
from app.db import Database
from app.db.columns import now
from app.db.tables import (
    audit_log,
    classes,
    enrolments,
    gradings,
    lti_columns,
    lti_contexts,
    lti_scores,
    submissions,
)
from app.lti.contexts import LmsCourse, query_contexts, update_context
from app.lti.keys import get_signing_key
from app.lti.leases import ContextLease, LeaseLost, Write
from app.lti.marks.columns import sync_columns
from app.lti.marks.compare import queue_changed_marks
from app.lti.marks.send import IS_SENDABLE, SENDABLE, send_marks
from app.lti.past_terms import has_ended
from app.lti.people.sync import sync_roster
from app.lti.platforms import find_platform
from app.lti.protocol.http import LmsError
from app.lti.protocol.platform import LmsPlatform
from app.lti.protocol.services import LmsServices, TokenCache
from app.teaching.classes import Class, find_class

COMPARE_INTERVAL = timedelta(minutes=5)
"""The longest delay for a change that leaves no log entry and no grading."""
FETCH_INTERVAL, FETCH_RETRY = timedelta(hours=1), timedelta(minutes=5)
ENDED_INTERVAL = timedelta(weeks=1)
"""Replaces those three intervals once a class's term has ended."""
REST_FACTOR = 10
"""A class rests this many times as long as its comparison took, so that grading keeps the CPU."""


def list_due_contexts(connection: Connection) -> list[int]:
    """Returns the ids of the LMS courses that have work due, longest waiting first."""
    context = lti_contexts.c
    has_new_entry = select(audit_log.c.id).where(
        audit_log.c.class_id == context.class_id, audit_log.c.id > context.last_entry_id
    )
    has_new_grading = select_gradings(context.class_id).where(
        gradings.c.id > context.last_grading_id
    )
    has_due_mark = (
        select(lti_scores.c.member_id)
        .select_from(SENDABLE)
        .where(IS_SENDABLE, lti_columns.c.context_id == context.id, lti_scores.c.send_at <= now())
    )
    is_due = or_(
        context.compare_at <= now(),
        context.fetch_at <= now(),
        has_new_entry.exists(),
        has_new_grading.exists(),
        and_(context.resume_at <= now(), has_due_mark.exists()),
    )
    query = select(context.id).where(context.lease_until <= now(), is_due)
    return list(connection.scalars(query.order_by(context.lease_until)))


def compare_current_classes(db: Database) -> None:
    """Makes a comparison due in each class whose term has not ended."""
    is_current = lti_contexts.c.compare_at <= now() + COMPARE_INTERVAL
    with db.write() as connection:
        connection.execute(lti_contexts.update().where(is_current).values(compare_at=now()))


def select_gradings(class_id: ColumnElement[int] | int) -> Select[int]:
    """Selects the ids of the gradings that can count in a class.

    A regrade's are left out until it is applied, which writes in the class's log.
    """
    is_for_class = (
        select(enrolments.c.id)
        .join_from(enrolments, classes)
        .where(enrolments.c.learner_id == submissions.c.learner_id)
        .where(classes.c.id == class_id, classes.c.course == submissions.c.course)
        .correlate(submissions, lti_contexts)
    )
    return select(gradings.c.id).join(submissions).where(gradings.c.current, is_for_class.exists())


def sync_context(
    context_id: int,
    courses: ServedCourses,
    tokens: TokenCache,
    db: Database,
    stopped: Callable[[], bool],
) -> None:
    """Fetches what is due, queues the changed marks, and sends some, unless another thread is."""
    lease = ContextLease(context_id, db)
    if not lease.take():
        return
    # If this round fails, the next does not follow at once.
    rest = timedelta(seconds=30)
    try:
        class_, context, platform = load_context(context_id, db)
        with db.read() as connection:
            ended = has_ended(class_, context, connection)
        has_resumed = not ended and context.fetch_at > now() + FETCH_INTERVAL
        with LmsServices(platform, get_signing_key(db), tokens) as lms:
            if context.fetch_at <= now() or has_resumed:
                fetch_lists(class_, context, ended, lms, db, lease.write)
            started = time.thread_time()
            is_compared = compare_marks(class_, context, ended, courses, db, lease.write)
            comparing = timedelta(seconds=time.thread_time() - started)
            if not is_compared:
                rest = COMPARE_INTERVAL
                return
            if context.resume_at <= now():
                send_marks(context, lms, db, lease.write, stopped)
        rest = comparing * REST_FACTOR
    finally:
        lease.release(rest)


def load_context(context_id: int, db: Database) -> tuple[Class, LmsCourse, LmsPlatform]:
    with db.read() as connection:
        for context in query_contexts(connection, lti_contexts.c.id == context_id):
            class_ = find_class(context.class_id, connection)
            platform = find_platform(context.platform_id, connection)
            if class_ and platform:
                return class_, context, platform
    raise LeaseLost


def fetch_lists(
    class_: Class, context: LmsCourse, ended: bool, lms: LmsServices, db: Database, write: Write
) -> None:
    """Reads the LMS's roster and columns, and stores how that went."""
    with write() as connection:
        # Set first, so that a request for another fetch during this one is not overwritten.
        update_context(context, connection, fetch_at=now() + FETCH_RETRY)
        planned = connection.scalar(select(lti_contexts.c.fetch_at).filter_by(id=context.id))
    outcome: dict[str, object] = {"roster_error": "", "columns_error": ""}
    may_pass = False
    try:
        if context.members_url:
            sync_roster(class_, context, lms, db, write)
            outcome["roster_at"] = now()
    except LmsError as error:
        outcome["roster_error"], may_pass = str(error), error.temporary
    try:
        sync_columns(context, lms, db, write)
    except LmsError as error:
        outcome["columns_error"], may_pass = str(error), may_pass or error.temporary
    with write() as connection:
        update_context(context, connection, **outcome)
        if ended or not may_pass:
            interval = ENDED_INTERVAL if ended else FETCH_INTERVAL
            as_planned = lti_contexts.update().filter_by(id=context.id, fetch_at=planned)
            connection.execute(as_planned.values(fetch_at=now() + interval))


def compare_marks(
    class_: Class,
    context: LmsCourse,
    ended: bool,
    courses: ServedCourses,
    db: Database,
    write: Write,
) -> bool:
    """Queues the changed marks. Returns False if the class's course is not being served."""
    with db.read() as connection:
        # Read before the course and the marks are, so that a change in between is compared again.
        asked_at = connection.scalar(select(lti_contexts.c.compare_at).filter_by(id=context.id))
        seen = read_latest_changes(class_, connection)
    if not (course := courses.with_key(class_.course)):
        return False
    # A past term's marks are final, so only a logged change to the class may clear one.
    queue_changed_marks(class_, context, course, db, write, may_clear=not ended)
    interval = ENDED_INTERVAL if ended else COMPARE_INTERVAL
    with write() as connection:
        update_context(context, connection, **seen)
        as_asked = lti_contexts.update().filter_by(id=context.id, compare_at=asked_at)
        connection.execute(as_asked.values(compare_at=now() + interval))
    return True


def read_latest_changes(class_: Class, connection: Connection) -> dict[str, int]:
    """Returns the class's newest log entry, and the grading up to which all its own are done."""
    # On PostgreSQL, entries are committed in the order of their ids only within a locked class.
    entries = select(func.max(audit_log.c.id)).filter_by(class_id=class_.id)
    last_entry = connection.scalar(entries) or 0
    last_grading = connection.scalar(select(func.max(gradings.c.id))) or 0
    unfinished = select_gradings(class_.id).where(gradings.c.status.in_(["queued", "running"]))
    last_grading = min([last_grading, *(x - 1 for x in connection.scalars(unfinished))])
    return {"last_entry_id": last_entry, "last_grading_id": last_grading}
