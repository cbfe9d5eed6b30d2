"""Giving and removing extensions through an assignment's page."""

import pytest

from app.teaching.assignments.edit import assignment_version
from app.teaching.assignments.form import assignment_fields
from app.teaching.rosters.merging import merge_enrolments
from tests.support.classes import enrol, make_class
from tests.support.marking import (
    Classroom,
    add_submission,
    cell_text,
    confirmation,
    extend,
    get_result,
    in_days,
    page_text,
)
from tests.support.servers import submit
from tests.support.small_course import SOLUTIONS


@pytest.fixture
def classroom(make_client):
    return Classroom(make_client())


def test_many_learners_are_extended_at_once_and_shortening_asks_first(classroom):
    week, bo = classroom.assign("mean", due_at=in_days(-2)), classroom.add_learner("Bo")
    outsider = classroom.add_learner("Cy", make_class(classroom.db, "Evening"))
    classroom.add_submission("mean")
    url, ticks = (
        f"{week.url}/extensions",
        [f"for-{x.enrolment.id}" for x in (classroom.ada, bo, outsider)],
    )
    classroom.instructor.post(
        url, data={"days": "3", "reason": "Flu", **dict.fromkeys(ticks, "on")}
    )
    assert set(classroom.assignments()[0].extensions) == {
        classroom.ada.enrolment.id,
        bo.enrolment.id,
    }
    assert "for Bo from none to 3 days" in classroom.log()
    assert "Flu" not in classroom.ada.get("/assignments").text
    form = {"days": "0", ticks[0]: "on"}
    preview = classroom.instructor.post(url, data=form)
    assert "Ada Example goes from 3 days to none" in page_text(preview)
    assert classroom.result(week).total == 10
    classroom.instructor.post(url, data=form | confirmation(preview))
    assert (classroom.result(week).total, set(classroom.assignments()[0].extensions)) == (
        None,
        {bo.enrolment.id},
    )
    assert "Tick at least one" in page_text(classroom.instructor.post(url, data={"days": "1"}))
    assert "from 0 to 366" in page_text(classroom.instructor.post(url, data=form | {"days": "-1"}))


def test_extra_attempts_need_no_days_but_an_empty_form_removes_nothing(classroom):
    week, tick = classroom.assign("mean", cap=1), {f"for-{classroom.ada.enrolment.id}": "on"}
    url = f"{week.url}/extensions"
    classroom.instructor.post(url, data={"days": "", "attempts": "2", **tick})
    assert (
        classroom.instructor.post(url, data={"days": "", "attempts": "", **tick}).status_code == 422
    )
    assert classroom.result(week).marks[0].attempts_left == 3


def give(classroom, week, **form):
    form[f"for-{classroom.ada.enrolment.id}"] = "on"
    return classroom.instructor.post(f"{week.url}/extensions", data=form)


def edit(classroom, **changes):
    """Returns the preview of an edit, and a function that confirms it."""
    (week,) = classroom.assignments()
    form = {**assignment_fields(week), "seen": assignment_version(week), **changes}
    preview = classroom.instructor.post(f"{week.url}/edit", data=form)
    confirmed = form | confirmation(preview)
    return preview, lambda: classroom.instructor.post(f"{week.url}/edit", data=confirmed)


def close_and_practise(classroom, *scores):
    week = classroom.assign("mean", cap=2, due_at=in_days(-2))
    for score in scores:
        classroom.add_submission("mean", score, in_days(-1))
    return week


def total_and_attempts(classroom, week):
    result = classroom.result(week)
    return result.total, result.marks[0].attempts_left


def test_practice_after_closing_does_not_use_up_an_extension(classroom):
    week = close_and_practise(classroom, 0, 0.3, 0.9)
    preview = give(classroom, week, days="7")
    assert cell_text(preview).endswith("Ada Example – 3 0 2")
    give(classroom, week, days="7", **confirmation(preview))
    assert total_and_attempts(classroom, week) == (3, 2)
    classroom.add_submission("mean", 0)
    assert submit(classroom.ada, "mean", SOLUTIONS["mean"])["verdict"] == "passed"
    assert total_and_attempts(classroom, week) == (10, 0)


def test_practice_does_not_use_up_an_assignment_that_is_reopened(classroom):
    week, bo = close_and_practise(classroom, 0, 0, 0), classroom.add_learner("Bo")
    extend(classroom.db, week, bo.enrolment, days=3)
    add_submission(classroom.db, bo.user, "mean", 0)
    preview, confirm = edit(classroom, due_at=f"{in_days(5):%Y-%m-%d %H:%M}", closes_at="")
    assert cell_text(preview) == "Ada Example – 0 0 2"
    confirm()
    assert total_and_attempts(classroom, week) == (0, 2)
    assert (
        get_result(classroom.db, bo.enrolment, week, classroom.course).marks[0].attempts_left == 1
    )


def test_practice_does_not_use_up_an_extension_that_comes_with_a_merge(classroom):
    week, listed = close_and_practise(classroom), enrol(classroom.db, classroom.class_)
    extend(classroom.db, week, listed, days=7)
    classroom.add_submission("mean", 0), classroom.add_submission("mean", 0)
    with classroom.db.write() as connection:
        merge_enrolments(listed, classroom.ada.enrolment, {}, None, connection)
    assert total_and_attempts(classroom, week) == (0, 2)


def test_removing_an_extension_and_giving_it_again_returns_no_attempts(classroom):
    week = close_and_practise(classroom)
    extend(classroom.db, week, classroom.ada.enrolment, days=7)
    classroom.add_submission("mean", 0.5)
    for days in 0, 7:
        extend(classroom.db, week, classroom.ada.enrolment, days=days)
    assert total_and_attempts(classroom, week) == (5, 1)


def test_an_extension_that_could_not_be_used_is_queried(classroom):
    week = classroom.assign("mean", cap=1, due_at=in_days(-3))
    classroom.add_submission("mean", 0, in_days(-4))
    assert "which has passed" in page_text(give(classroom, week, days="1"))
    assert "no attempts left at The mean" in page_text(give(classroom, week, days="7"))
    assert not classroom.assignments()[0].extensions
    assert cell_text(give(classroom, week, days="7", attempts="1")).endswith(" 1")


def test_an_edit_shows_the_attempts_that_it_takes_away(classroom):
    classroom.assign("mean", "total")
    classroom.add_submission("mean", 0)
    assert cell_text(edit(classroom, cap="1")[0]) == "Ada Example 0 0 No limit 0 to 1"


def test_an_edit_is_previewed_again_if_it_would_now_lower_another_mark(classroom):
    week = classroom.assign("mean", cap=2)
    classroom.add_submission("mean", 0)
    _, confirm = edit(classroom, cap="1")
    classroom.add_submission("mean", 1)
    assert cell_text(confirm()) == "Ada Example 10 0 0 0"
    assert classroom.result(week).total == 10
