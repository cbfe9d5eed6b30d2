"""Giving and removing extensions through an assignment's page."""

import pytest

from tests.support.classes import make_class
from tests.support.marking import Classroom, confirmation, in_days, page_text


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
