"""Late days, as learners and staff see them."""

from datetime import timedelta
from types import SimpleNamespace

import pytest

from app.db.tables import assignments
from app.teaching.assignments.edit import assignment_version
from app.teaching.assignments.form import assignment_fields
from app.teaching.assignments.model import list_assignments
from app.teaching.classes import find_class
from app.teaching.copy_class import copy_class
from app.teaching.marks.scheme import CODE_STYLE
from app.teaching.regrading.preview import mark_changes
from tests.support.marking import (
    Classroom,
    cell_text,
    confirmation,
    extend,
    grade,
    in_days,
    page_text,
)
from tests.support.teaching.reviews import MarkingView

HOUR = timedelta(hours=1)


@pytest.fixture
def room(make_client):
    return Classroom(make_client())


def give(room, days, limit=""):
    url, form = f"{room.class_.url}/late-days", {"late_days": days, "late_day_limit": limit}
    reply = room.instructor.post(url, data=form)
    if "Not saved yet" in reply.text:
        room.instructor.post(url, data=form | confirmation(reply)).raise_for_status()
    return reply


def outcome(room, *assignments):
    results = [room.result(x) for x in assignments]
    return [(x.total, x.late_days.spent) for x in results], results[0].late_days.balance


def test_a_class_without_late_days_is_shown_nothing_of_them(room):
    week = room.assign("mean")
    pages = [room.ada.get(url) for url in ("/assignments", "/exercises/mean")]
    pages += map(
        room.instructor.get, [week.url, f"{week.url}/edit", f"{room.class_.url}/gradebook"]
    )
    assert not any("late day" in page_text(page).lower() for page in pages)
    assert give(room, "2", "3").status_code == give(room, "many").status_code == 422


def test_a_learner_sees_the_cost_before_submitting_and_staff_see_the_balance(room):
    give(room, 3, 2)
    week = room.assign("mean", due_at=in_days(-3) + HOUR, closes_at=in_days(3), penalty=10)
    assert (
        "now 3 days late. If it raises your mark, submitting spends 2 late days. It loses 10%, "
        "for 1 day that late days cannot cover. You have 3 late days left."
    ) in page_text(room.ada.get("/exercises/mean"))
    room.add_submission("mean")
    assert outcome(room, week) == ([(9, 2)], 1)
    assert "spends no more late days" in page_text(room.ada.get("/exercises/mean"))
    text = page_text(room.ada.get("/assignments"))
    assert "1 of 3 late days left" in text and "2 late days spent" in text
    assert cell_text(room.instructor.get(f"{room.class_.url}/gradebook")).endswith(" 1 92D 9L")
    assert "2 late days spent" in page_text(room.instructor.get(room.mark_url(week)))


def test_days_go_past_the_closing_time_where_limits_and_holds_still_apply(room):
    give(room, 3, 2)
    week = room.assign("mean", due_at=in_days(-1) + HOUR, cap=2, held=True)
    room.add_submission("mean", 1.0, in_days(-2))
    pending = room.add_submission("mean", None)
    assert room.result(week).marks[0].is_unsettled
    grade(room.db, pending, 1.0)
    assert outcome(room, week) == ([(10, 0)], 3)
    assert "no late day spent" in page_text(room.instructor.get(room.mark_url(week)))
    refusal = room.ada.post("/api/v1/exercises/mean/submissions", json={"code": "x = 1"})
    assert "no attempts left" in refusal.json()["detail"]
    assert "sum(xs) / len(xs)" not in page_text(room.ada.get("/exercises/mean"))


def two_late_weeks(room):
    """Ada has one day, and is a day late in each of two weeks."""
    weeks = [room.assign(x, title=x, due_at=in_days(n)) for x, n in (("mean", -20), ("total", -9))]
    on_time = room.add_submission("mean", 0.5, in_days(-21))
    room.add_submission("mean", 1.0, in_days(-20) + HOUR)
    room.add_submission("total", 1.0, in_days(-9) + HOUR)
    assert "Ada Example in mean from 5 to 10" in page_text(give(room, 1))
    assert outcome(room, *weeks) == ([(10, 1), (None, 0)], 0)
    return weeks, on_time


def test_an_extension_gives_a_day_back_and_its_preview_says_where_it_goes(room):
    weeks, _ = two_late_weeks(room)
    form = {f"for-{room.ada.enrolment.id}": "on", "days": "1"}
    preview = room.instructor.post(f"{weeks[0].url}/extensions", data=form)
    assert "Ada Example in total from – to 10" in page_text(preview)
    room.instructor.post(f"{weeks[0].url}/extensions", data=form | confirmation(preview))
    assert outcome(room, *weeks) == ([(10, 0), (10, 1)], 0)
    extend(room.db, weeks[1], room.ada.enrolment, days=1)
    assert outcome(room, *weeks) == ([(10, 0), (10, 0)], 1)


def test_a_regrade_gives_a_day_back_and_its_preview_says_where_it_goes(room):
    weeks, on_time = two_late_weeks(room)
    passed = SimpleNamespace(verdict="passed", score=1.0)
    rerun = SimpleNamespace(
        submission_id=on_time, learner_id=room.ada.user.id, after=passed, differs=True
    )
    with room.db.read() as connection:
        changes = list(mark_changes("mean", [rerun], room.course, connection))
    assert [(x.mark.exercise, x.before, x.after) for x in changes] == [("total", None, 10)]
    grade(room.db, on_time, 1.0)
    assert outcome(room, *weeks) == ([(10, 0), (10, 1)], 0)


def test_an_assignments_own_limit_is_edited_logged_and_copied(room):
    weeks, _ = two_late_weeks(room)
    form = {
        **assignment_fields(weeks[0]),
        "seen": assignment_version(weeks[0]),
        "late_day_limit": "0",
    }
    preview = room.instructor.post(f"{weeks[0].url}/edit", data=form)
    room.instructor.post(f"{weeks[0].url}/edit", data=form | confirmation(preview))
    assert outcome(room, *weeks) == ([(5, 0), (10, 1)], 0)
    assert "limit on late days from none to 0" in room.log() and "from none to 1 (at" in room.log()
    with room.db.write() as connection:
        original = find_class(room.class_.id, connection)
        copy = copy_class(original, "Spring", 70, room.instructor.user, room.course, connection)
        assert [x.late_day_limit for x in list_assignments(copy, connection)] == [0, 1]


def test_a_late_answer_holds_its_day_until_its_review_is_released(room):
    give(room, 2)
    week = room.assign("mean", due_at=in_days(-1) + HOUR)
    with room.db.write() as connection:
        connection.execute(assignments.update(), {"style_points": 2})
    room.add_submission("mean", 1.0, in_days(-2))
    late = room.add_submission("mean", 1.0, code="tidier = True")
    assert outcome(room, week) == ([(8, 1)], 1)
    MarkingView(room.instructor, week, CODE_STYLE, "mean").mark(late, 0)
    assert outcome(room, week) == ([(8, 1)], 1)
    room.instructor.post(f"{week.url}/release")
    assert outcome(room, week) == ([(8, 0)], 2)
