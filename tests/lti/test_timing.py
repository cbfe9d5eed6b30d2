"""When a class's marks are compared and its roster is read, during its term and after it."""

from dataclasses import replace
from datetime import timedelta
from decimal import Decimal

import pytest
from sqlalchemy import select

from app.course.model import ManualQuestion
from app.db.columns import now
from app.db.tables import audit_log, lti_contexts, overrides
from app.teaching.assignments.course_copy import store_course_copy
from app.teaching.assignments.course_edits import current_copy
from app.teaching.audit import record
from tests.support.marking import add_submission, in_days


def submit_half(site, received_at=None, **terms):
    week, ada = site.assign("mean", **terms), site.course.add("Ada")
    site.launch(ada, site.pick(week.id))
    add_submission(site.db, site.account_of(ada), "mean", 0.5, received_at)
    site.sync()
    assert site.course.marks() == {"ada": 5}
    return week


def add_question(site):
    course = site.site.courses.first
    page = replace(course.exercises["mean"], manual=(ManualQuestion("why", "Why?", 1),))
    site.site.courses.replace(replace(course, exercises={**course.exercises, "mean": page}))


def get_waits(site):
    with site.db.read() as connection:
        planned = connection.execute(select(*lti_contexts.c["fetch_at", "compare_at"])).one()
    return [moment - now() for moment in planned]


@pytest.mark.sqlite
def test_a_question_added_to_the_course_clears_no_mark(site):
    submit_half(site)
    add_question(site)
    assert site.sync() == 1 and site.course.marks() == {"ada": 5}


def test_a_change_is_sent_at_once_though_a_later_log_entry_was_committed_first(site):
    if site.db.is_sqlite:
        pytest.skip("SQLite commits one transaction at a time.")
    key = {"slot_id": submit_half(site).slots[0].id, "enrolment_id": site.roster()["Ada"].id}
    with site.db.write() as slow:
        record(None, "Overrode a mark", slow, class_id=site.class_.id)
        with site.db.write() as quick:
            record(None, "Changed something else", quick)
        site.skip_waits()
        assert site.sync() == 1
        details = {"points": Decimal(7), "reason": "", "author": "", "made_at": now()}
        slow.execute(overrides.insert(), key | details)
    site.sync()
    assert site.course.marks() == {"ada": 7}


def test_a_past_term_is_checked_weekly_and_keeps_its_marks_until_the_class_changes(site):
    week = submit_half(
        site, in_days(-45), opens_at=in_days(-50), due_at=in_days(-40), closes_at=in_days(-40)
    )
    with site.db.write() as connection:
        connection.execute(audit_log.update().values(recorded_at=in_days(-40)))
    site.fetch()
    assert min(get_waits(site)) > timedelta(days=6)
    add_question(site)
    with site.db.write() as connection:
        store_course_copy(week.id, current_copy(week, site.site.courses.first), connection)
    assert site.sync() == 0
    site.skip_waits()
    assert site.sync() == 1 and site.course.marks() == {"ada": 5}
    site.course.add("Bo")
    site.assign("total", title="Resit")
    site.sync()
    assert "Bo" in site.roster() and max(get_waits(site)) <= timedelta(hours=1)
