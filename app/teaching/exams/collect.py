"""Submits each learner's saved drafts when their time in an exam has ended.

One transaction stores a sitting's submissions and marks it as collected. So a crash loses nothing,
and two servers cannot both collect it.
"""

import logging
from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import Connection, Row, bindparam, select

from app.accounts import User
from app.course.model import Course, ExercisePage
from app.course.served import ServedCourses
from app.db import Database
from app.db.tables import (
    accounts,
    assignments,
    classes,
    sitting_exercises,
    sittings,
    submissions,
)
from app.grading.queue import new_grading
from app.grading.submit import (
    ADD_GRADING,
    ADD_SUBMISSION,
    BACKGROUND,
    LOCK_LEARNER,
    NewSubmission,
    hidden_seed,
    submission_row,
)
from app.grading.submitted_files import (
    UnusableFiles,
    editable_files,
    is_module_path,
    split_submission,
)
from app.learning.drafts import Draft, read_page_drafts
from app.learning.notebook_drafts import script_from_drafts
from app.teaching.audit import format_user, record_automatic
from app.teaching.exams.sittings import read_gaps
from grader.exercise import Files

log = logging.getLogger(__name__)

GRACE = timedelta(seconds=10)
"""How long after the end the drafts are collected, so that the last keystrokes can arrive."""
BATCH = 25
"""Sittings in one transaction. Other writes get their turn between batches."""

UNCOLLECTED = (
    select(sittings, *assignments.c["title", "class_id"], classes.c.course)
    .add_columns(*accounts.c["name", "login"])
    .select_from(sittings.join(assignments).join(classes))
    .join(accounts, accounts.c.learner_id == sittings.c.learner_id)
    .where(sittings.c.collected.is_(False))
    .where(classes.c.course.in_(bindparam("courses", expanding=True)))
    .order_by(sittings.c.ends_at, sittings.c.learner_id)
)
OVERDUE = UNCOLLECTED.where(sittings.c.ends_at <= bindparam("cutoff")).limit(BATCH)
OWN_OVERDUE = OVERDUE.where(sittings.c.learner_id == bindparam("learner"))
CLAIM = (
    sittings.update()
    .where(
        sittings.c.assignment_id == bindparam("exam"), sittings.c.learner_id == bindparam("learner")
    )
    .where(~sittings.c.collected, sittings.c.ends_at == bindparam("end"))
    .values(collected=True)
)
GIVEN = (
    select(*sitting_exercises.c["id", "exercise", "collected_id"])
    .filter_by(assignment_id=bindparam("exam"), learner_id=bindparam("learner"))
    .where(sitting_exercises.c.slot_id.is_not(None))
    .order_by(sitting_exercises.c.id)
)
NOTE_COLLECTED = sitting_exercises.update().where(sitting_exercises.c.id == bindparam("given"))
LAST_SUBMISSION = (
    select(*submissions.c["id", "code", "files", "received_at"])
    .filter_by(learner_id=bindparam("learner"), course=bindparam("course"))
    # `concat("")` makes SQLite use the index on the learner, not the one on the exercise.
    .where(submissions.c.exercise.concat("") == bindparam("slug"))
    .where(submissions.c.received_at.between(bindparam("start"), bindparam("end")))
    .order_by(submissions.c.id.desc())
    .limit(1)
)


def collect_overdue(
    courses: ServedCourses, db: Database, moment: datetime, learner: User | None = None
) -> int:
    """Collects up to BATCH sittings that were overdue at `moment`, and returns their number."""
    served = {course.key: course for course in courses.all}
    params = {"courses": list(served), "cutoff": moment - GRACE, "learner": learner and learner.id}
    with db.read() as connection:
        overdue = connection.execute(OWN_OVERDUE if learner else OVERDUE, params).all()
    if overdue:
        with db.write() as connection:
            # Always lock in the same order, so that two servers cannot deadlock.
            for sitting in sorted(overdue, key=lambda x: (x.learner_id, x.assignment_id)):
                collect_sitting(sitting, served[sitting.course], db, connection)
    return len(overdue)


def find_next_due(courses: ServedCourses, db: Database) -> datetime | None:
    """Returns when the next sitting is to be collected, or None if nobody is sitting an exam."""
    with db.read() as connection:
        keys = [course.key for course in courses.all]
        first = connection.execute(UNCOLLECTED.limit(1), {"courses": keys}).first()
    return first.ends_at + GRACE if first else None


def collect_sitting(
    sitting: Row[Any], course: Course, db: Database, connection: Connection
) -> None:
    """Submits the drafts, unless the sitting has just been collected or given more time."""
    key = {"exam": sitting.assignment_id, "learner": sitting.learner_id}
    connection.execute(LOCK_LEARNER, key)
    if not connection.execute(CLAIM, {**key, "end": sitting.ends_at}).rowcount:
        return
    learner = User(sitting.learner_id, name=sitting.name, login=sitting.login)
    for given in connection.execute(GIVEN, key).all():
        try:
            new = find_unsubmitted_work(learner, given, sitting, course, connection)
        except UnusableFiles as error:
            what = f"the draft of {given.exercise} by {format_user(learner)} in {sitting.title}"
            record_automatic(f"Could not submit {what}. {error}", sitting.class_id, connection)
            continue
        if new:
            row = submission_row(new, hidden_seed(learner, course.key, new.exercise, db))
            submission_id = connection.execute(ADD_SUBMISSION, row).scalar_one()
            # The depth limit ignores this priority, so those who still have time are not refused.
            connection.execute(ADD_GRADING, new_grading(submission_id, BACKGROUND))
            connection.execute(NOTE_COLLECTED, {"given": given.id, "collected_id": submission_id})


def find_unsubmitted_work(
    learner: User, given: Row[Any], sitting: Row[Any], course: Course, connection: Connection
) -> NewSubmission | None:
    """Returns the draft as a submission, or None if it adds nothing. Raises UnusableFiles."""
    slug = given.exercise
    if not (drafts := read_page_drafts(learner, course.key, slug, connection)):
        return None
    typed_at = max(draft.saved_at for draft in drafts.values())
    gaps = read_gaps(sitting.gaps)
    is_practice = any(gap.ended_at + GRACE < typed_at < gap.reopened_at for gap in gaps)
    if typed_at < sitting.started_at or is_practice:
        return None
    if not (page := course.exercises.get(slug)):
        raise UnusableFiles("The exercise is not in the course.")
    times = {"start": sitting.started_at, "end": sitting.ends_at}
    whose = {"learner": learner.id, "course": course.key, "slug": slug}
    query, received_at = LAST_SUBMISSION, submissions.c.received_at
    for gap in gaps:
        query = query.where((received_at <= gap.ended_at) | (received_at >= gap.reopened_at))
    last = connection.execute(query, {**whose, **times}).first()
    # Markers read the latest submission, so an old draft must not follow one sent by the API.
    if last and last.id != given.collected_id and typed_at <= last.received_at:
        return None
    try:
        work, starter = as_submission(page, drafts), as_submission(page, {})
    except UnusableFiles:
        raise
    except Exception as error:
        # One learner's draft must not stop everyone else's from being collected.
        log.exception("A draft of %s could not be read.", slug)
        raise UnusableFiles("It could not be read.") from error
    if work == starter or (last and work == (last.code, last.files)):
        return None
    code, files = work
    return NewSubmission(learner, course.key, slug, code, received_at=sitting.ends_at, files=files)


def as_submission(page: ExercisePage, drafts: Mapping[str, Draft]) -> tuple[str, Files | None]:
    """Returns what the Submit button would store, on a page that shows these drafts."""
    exercise = page.exercise
    sources = {key: draft.source for key, draft in drafts.items() if draft.source is not None}
    if exercise.notebook:
        return split_submission(script_from_drafts(exercise.notebook, sources), page)
    if not exercise.several_files:
        return sources.get("", exercise.starter), None
    starter = editable_files(exercise)
    # A file that the learner added is removed by emptying it.
    own = {x: text for x, text in sources.items() if x in starter or (text and is_module_path(x))}
    return split_submission({**starter, **own}, page)
