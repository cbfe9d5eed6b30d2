"""The gradebook page, and the marks that a learner sees."""

import re
from html import unescape

import pytest

from tests.support.classes import make_class
from tests.support.marking import Classroom, add_submission, assign, in_days, page_text
from tests.support.users import signed_in


@pytest.fixture
def classroom(make_client):
    return Classroom(make_client())


def test_the_gradebook_has_learners_by_exercises_with_totals(classroom):
    classroom.assign("mean", "total", due_at=in_days(-0.5), closes_at=in_days(3), penalty=10)
    other = classroom.assign("largest", title="Week 2")
    classroom.add_learner("<b>x</b>")
    classroom.add_submission("mean")
    classroom.add_submission("total", 0.5, in_days(-1))
    classroom.add_submission("largest", 0, verdict="grader_error")
    url = f"{classroom.class_.url}/gradebook"
    page = classroom.instructor.get(url)
    assert "<b>x" not in page.text
    assert page_text(page).endswith("<b>x</b> – – – – – Ada Example 14 9L 5 – –?")
    narrowed = page_text(classroom.instructor.get(url, params={"q": "ADA", "assignment": other.id}))
    assert narrowed.endswith("Total / 10 The largest / 10 Ada Example – –?")


def test_a_long_gradebook_is_paged_and_each_page_keeps_the_filters(classroom, monkeypatch):
    monkeypatch.setattr("app.web.teach.marks.gradebook.PER_PAGE", 1)
    classroom.assign("mean")
    week = classroom.assign("total", title="Week 2")
    classroom.add_learner("Al Other")
    add_submission(classroom.db, classroom.add_learner("Bo Example").user, "total", 0.5)
    url = f"{classroom.class_.url}/gradebook"
    first = classroom.instructor.get(url, params={"q": "example", "assignment": week.id})
    assert page_text(first).endswith("The total / 10 Ada Example – –")
    second = page_text(
        classroom.instructor.get(unescape(re.search(r'"([^"]*)">Next', first.text)[1]))
    )
    assert "2 to 2 of 2 learners Previous Choose a mark" in second
    assert second.endswith("The total / 10 Bo Example 5 5")
    assert "1 to 1 of 3" in page_text(classroom.instructor.get(url, params={"start": 3}))


def test_a_learner_sees_what_is_due_and_only_their_own_marks(classroom):
    classroom.assign("mean", "total", cap=3)
    classroom.assign("largest", title="Long gone", due_at=in_days(-9))
    assign(
        classroom.db,
        make_class(classroom.db, "Evening"),
        classroom.course,
        "mean",
        title="Not theirs",
    )
    add_submission(classroom.db, classroom.add_learner("Bo").user, "total")
    classroom.add_submission("mean", 0.5)
    page, home = page_text(classroom.ada.get("/assignments")), page_text(classroom.ada.get("/"))
    assert "The mean 2 of 3 attempts left 5 / 10 The total 3 of 3 attempts left – / 10" in page
    assert "Not theirs" not in page + page_text(classroom.ada.get("/exercises/mean"))
    assert ("Week 1 · due" in home, "Long gone" in home) == (True, False)
    assert "your mark is 5 out of 10" in page_text(classroom.ada.get("/exercises/mean"))
    assert "You are not in a class" in page_text(signed_in(classroom.client).get("/assignments"))
