"""A mark's page: its submissions, hidden cases, comments and override."""

import re

import pytest

from app.teaching.marks.submission_detail import MAX_COMPARED_LINES
from tests.support.classes import make_class
from tests.support.marking import Classroom, add_submission, assign, page_text
from tests.support.servers import submit
from tests.support.users import signed_in

PRINTS = "def mean(xs):\n    print('given', xs, '\\udc80')\n    return 0.123\n"


@pytest.fixture
def classroom(make_client):
    return Classroom(make_client())


def test_any_two_submissions_can_be_compared(classroom):
    url = classroom.mark_url(classroom.assign("mean"))
    first = classroom.add_submission("mean", 0, code="a = 1\r\nb = '<i>'\r\n")
    second = classroom.add_submission("mean", 0.5, code="a = 1\nb = 2\n")
    third = classroom.add_submission("mean", 0, code="a = 3\nb = 2\n")
    long = classroom.add_submission("mean", 0, code="a\n" * (MAX_COMPARED_LINES + 1))

    def changes(**params):
        page = classroom.instructor.get(url, params=params).text
        return re.findall(
            r"<(del|ins) [^>]*>(.*)", page.replace("</del>", "").replace("</ins>", "")
        )

    assert changes() == [("del", "b = &#39;&lt;i&gt;&#39;"), ("ins", "b = 2")]
    assert changes(submission=second, against=third) == [("del", "a = 3"), ("ins", "a = 1")]
    assert changes(submission=first) == []
    assert "too long to compare" in page_text(
        classroom.instructor.get(url, params={"submission": long})
    )


def test_a_marks_page_shows_nothing_from_another_learner_or_class(classroom):
    week, evening = classroom.assign("mean"), make_class(classroom.db, "Evening")
    elsewhere = assign(classroom.db, evening, classroom.course, "mean")
    theirs = add_submission(classroom.db, classroom.add_learner("Bo").user, "mean")
    for url in (
        f"{classroom.mark_url(week)}?submission={theirs}",
        f"{classroom.mark_url(week)}?against={theirs}",
        f"{classroom.mark_url(week)}/hidden",
        classroom.mark_url(elsewhere),
        f"{evening.url}/assignments/{week.id}",
    ):
        assert classroom.instructor.get(url).status_code == 404, url


def test_staff_see_the_hidden_case_and_the_learner_never_does(classroom):
    week = classroom.assign("mean", cap=2)
    receipt = submit(classroom.ada, "mean", PRINTS)
    page = page_text(
        signed_in(classroom.client, "assistant").get(f"{classroom.mark_url(week)}/hidden")
    )
    hidden = re.search(r"The hidden case that failed.*?(\[.*?\])", page)[1]
    assert f"given {hidden}" in page
    assert "unlike the grading" not in page
    assert hidden not in str(receipt) + page_text(classroom.ada.get("/exercises/mean"))
    assert hidden not in page_text(classroom.instructor.get(classroom.mark_url(week)))
    assert classroom.result(week).marks[0].attempts_left == 1


def test_an_assistants_comment_reaches_its_learner_as_text(classroom):
    url, assistant = (
        classroom.mark_url(classroom.assign("mean")),
        signed_in(classroom.client, "assistant", "Tam"),
    )
    classroom.add_submission("mean", 0)
    text = "Try <b>this</b>:\r\n    sum(xs)"
    assistant.post(f"{url}/comments", data={"text": text})
    for path in ("/assignments", "/exercises/mean"):
        assert "Try &lt;b&gt;this&lt;/b&gt;:\n    sum(xs)" in classroom.ada.get(path).text
        assert "sum(xs)" not in classroom.add_learner("Bo").get(path).text
    assert "Tam on submission 1" in page_text(classroom.ada.get("/exercises/mean"))
    for bad, cause in (" ", "Write a comment"), ("keep\0me", "control character"):
        reply = assistant.post(f"{url}/comments", data={"text": bad})
        assert (reply.status_code, cause in reply.text, bad in reply.text) == (422, True, True)


def test_a_comment_is_deleted_only_by_its_author_or_an_instructor(classroom):
    url = classroom.mark_url(classroom.assign("mean"))
    page = classroom.instructor.post(f"{url}/comments", data={"text": "Meant for Bo"})
    deletion = re.search(r'action="([^"]*/delete)\?', page.text)[1]
    assert signed_in(classroom.client, "assistant").post(deletion).status_code == 409
    assert "Meant for Bo" in classroom.ada.get("/assignments").text
    classroom.instructor.post(deletion)
    assert "Meant for Bo" not in classroom.ada.get("/assignments").text
    assert "Meant for Bo" in classroom.log()


def test_an_override_needs_a_reason_is_logged_and_stands_until_removed(classroom):
    week = classroom.assign("mean")
    url = f"{classroom.mark_url(week)}/override"
    classroom.add_submission("mean", 0.5)
    for form in ({"points": "3", "reason": " "}, {"points": "11", "reason": "Typo"}, {"remove": 1}):
        assert classroom.instructor.post(url, data=form).status_code == 422
    assert classroom.result(week).total == 5
    classroom.instructor.post(url, data={"points": "0", "reason": "Copied"})
    classroom.add_submission("mean")
    assert classroom.result(week).total == 0
    page = page_text(classroom.ada.get("/assignments"))
    assert ("Set by an instructor 0 / 10" in page, "Copied" in page) == (True, False)
    classroom.instructor.post(url, data={"remove": "on", "reason": "Appeal upheld"})
    assert classroom.result(week).total == 10
    log = classroom.log()
    for entry in ("from 5 to 0", "Copied", "from 0 back to 10", "Appeal upheld"):
        assert entry in log
    assert classroom.instructor.user.login in log


def test_an_export_warns_of_an_ungraded_mark_until_it_is_overridden(classroom):
    url, export = classroom.mark_url(classroom.assign("mean")), f"{classroom.class_.url}/export"
    classroom.add_submission("mean", None)
    assert "1 of the marks may yet change" in classroom.instructor.get(export).text
    classroom.instructor.post(f"{url}/override", data={"points": "4", "reason": "Read it myself"})
    assert "may yet change" not in classroom.instructor.get(export).text
    add_submission(
        classroom.db, classroom.add_learner("Bo").user, "mean", 0, verdict="grader_error"
    )
    assert "1 of the marks may yet change" in classroom.instructor.get(export).text


def test_a_pick_that_was_never_drawn_can_still_be_given_a_mark(classroom):
    level = classroom.assign(level=classroom.course.lessons[0])
    url = classroom.mark_url(level, 2)
    assert "has no pick yet" in page_text(classroom.instructor.get(url))
    classroom.instructor.post(f"{url}/override", data={"points": "4", "reason": "On paper"})
    assert "Total: 4 / 30" in page_text(classroom.instructor.get(url.rpartition("/")[0]))
    assert "Total: 4 / 30" in page_text(classroom.ada.get("/assignments"))
