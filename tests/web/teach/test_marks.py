"""The gradebook's pages, and what a learner sees of them."""

import re
from html import unescape

import pytest

from app.teaching.marks.submission_detail import MAX_COMPARED_LINES
from tests.support.classes import make_class
from tests.support.marking import Classroom, assign, in_days, send, words
from tests.support.servers import submit
from tests.support.users import signed_in

PRINTS = "def mean(xs):\n    print('given', xs, '\\udc80')\n    return 0.123\n"


@pytest.fixture
def room(make_client):
    return Classroom(make_client())


def test_the_gradebook_has_learners_by_exercises_with_totals(room):
    room.assign("mean", "total", due_at=in_days(-0.5), closes_at=in_days(3), penalty=10)
    other = room.assign("largest", title="Week 2")
    room.pupil("<b>x</b>")
    room.send("mean")
    room.send("total", 0.5, in_days(-1))
    room.send("largest", 0, verdict="grader_error")
    url = f"{room.class_.url}/gradebook"
    page = room.instructor.get(url)
    assert "<b>x" not in page.text
    assert words(page).endswith("<b>x</b> – – – – – Ada Example 14 9L 5 – –?")
    narrowed = words(room.instructor.get(url, params={"q": "ADA", "assignment": other.id}))
    assert narrowed.endswith("Total / 10 The largest / 10 Ada Example – –?")


def test_a_long_gradebook_is_paged_and_each_page_keeps_the_filters(room, monkeypatch):
    monkeypatch.setattr("app.web.teach.marks.gradebook.PER_PAGE", 1)
    room.assign("mean")
    week = room.assign("total", title="Week 2")
    room.pupil("Al Other")
    send(room.db, room.pupil("Bo Example").learner, "total", 0.5)
    url = f"{room.class_.url}/gradebook"
    first = room.instructor.get(url, params={"q": "example", "assignment": week.id})
    assert words(first).endswith("The total / 10 Ada Example – –")
    second = words(room.instructor.get(unescape(re.search(r'"([^"]*)">Next', first.text)[1])))
    assert "2 to 2 of 2 learners Previous Choose a mark" in second
    assert second.endswith("The total / 10 Bo Example 5 5")
    assert "1 to 1 of 3" in words(room.instructor.get(url, params={"start": 3}))


def test_a_learner_sees_what_is_due_and_only_their_own_marks(room):
    room.assign("mean", "total", cap=3)
    room.assign("largest", title="Long gone", due_at=in_days(-9))
    assign(room.db, make_class(room.db, "Evening"), room.course, "mean", title="Not theirs")
    send(room.db, room.pupil("Bo").learner, "total")
    room.send("mean", 0.5)
    page, home = words(room.ada.get("/assignments")), words(room.ada.get("/"))
    assert "The mean 2 of 3 attempts left 5 / 10 The total 3 of 3 attempts left – / 10" in page
    assert "Not theirs" not in page + words(room.ada.get("/exercises/mean"))
    assert ("Week 1 due" in home, "Long gone" in home) == (True, False)
    assert "your mark is 5 out of 10" in words(room.ada.get("/exercises/mean"))
    assert "You are not in a class" in words(signed_in(room.client).get("/assignments"))


def test_any_two_submissions_can_be_compared(room):
    url = room.mark_url(room.assign("mean"))
    first = room.send("mean", 0, code="a = 1\r\nb = '<i>'\r\n")
    second = room.send("mean", 0.5, code="a = 1\nb = 2\n")
    third = room.send("mean", 0, code="a = 3\nb = 2\n")
    long = room.send("mean", 0, code="a\n" * (MAX_COMPARED_LINES + 1))

    def changes(**params):
        page = room.instructor.get(url, params=params).text
        return re.findall(
            r"<(del|ins) [^>]*>(.*)", page.replace("</del>", "").replace("</ins>", "")
        )

    assert changes() == [("del", "b = &#39;&lt;i&gt;&#39;"), ("ins", "b = 2")]
    assert changes(submission=second, against=third) == [("del", "a = 3"), ("ins", "a = 1")]
    assert changes(submission=first) == []
    assert "too long to compare" in words(room.instructor.get(url, params={"submission": long}))


def test_a_marks_page_shows_nothing_from_another_learner_or_class(room):
    week, evening = room.assign("mean"), make_class(room.db, "Evening")
    elsewhere = assign(room.db, evening, room.course, "mean")
    theirs = send(room.db, room.pupil("Bo").learner, "mean")
    for url in (
        f"{room.mark_url(week)}?submission={theirs}",
        f"{room.mark_url(week)}?against={theirs}",
        f"{room.mark_url(week)}/hidden",
        room.mark_url(elsewhere),
        f"{evening.url}/assignments/{week.id}",
    ):
        assert room.instructor.get(url).status_code == 404, url


def test_staff_see_the_hidden_case_and_the_learner_never_does(room):
    week = room.assign("mean", cap=2)
    receipt = submit(room.ada, "mean", PRINTS)
    page = words(signed_in(room.client, "assistant").get(f"{room.mark_url(week)}/hidden"))
    hidden = re.search(r"The hidden case that failed.*?(\[.*?\])", page)[1]
    assert f"given {hidden}" in page
    assert "unlike the grading" not in page
    assert hidden not in str(receipt) + words(room.ada.get("/exercises/mean"))
    assert hidden not in words(room.instructor.get(room.mark_url(week)))
    assert room.result(week).marks[0].attempts_left == 1


def test_an_assistants_comment_reaches_its_learner_as_text(room):
    url, assistant = room.mark_url(room.assign("mean")), signed_in(room.client, "assistant", "Tam")
    room.send("mean", 0)
    text = "Try <b>this</b>:\r\n    sum(xs)"
    assistant.post(f"{url}/comments", data={"text": text})
    for path in ("/assignments", "/exercises/mean"):
        assert "Try &lt;b&gt;this&lt;/b&gt;:\n    sum(xs)" in room.ada.get(path).text
        assert "sum(xs)" not in room.pupil("Bo").get(path).text
    assert "Tam on submission 1" in words(room.ada.get("/exercises/mean"))
    for bad, cause in (" ", "Write a comment"), ("keep\0me", "control character"):
        reply = assistant.post(f"{url}/comments", data={"text": bad})
        assert (reply.status_code, cause in reply.text, bad in reply.text) == (422, True, True)


def test_a_comment_is_deleted_only_by_its_author_or_an_instructor(room):
    url = room.mark_url(room.assign("mean"))
    page = room.instructor.post(f"{url}/comments", data={"text": "Meant for Bo"})
    deletion = re.search(r'action="([^"]*/delete)"', page.text)[1]
    assert signed_in(room.client, "assistant").post(deletion).status_code == 409
    assert "Meant for Bo" in room.ada.get("/assignments").text
    room.instructor.post(deletion)
    assert "Meant for Bo" not in room.ada.get("/assignments").text
    assert "Meant for Bo" in room.log()


def test_an_override_needs_a_reason_is_logged_and_stands_until_removed(room):
    week = room.assign("mean")
    url = f"{room.mark_url(week)}/override"
    room.send("mean", 0.5)
    for form in ({"points": "3", "reason": " "}, {"points": "11", "reason": "Slip"}, {"remove": 1}):
        assert room.instructor.post(url, data=form).status_code == 422
    assert room.result(week).total == 5
    room.instructor.post(url, data={"points": "0", "reason": "Copied"})
    room.send("mean")
    assert room.result(week).total == 0
    page = words(room.ada.get("/assignments"))
    assert ("Set by an instructor 0 / 10" in page, "Copied" in page) == (True, False)
    room.instructor.post(url, data={"remove": "on", "reason": "Appeal upheld"})
    assert room.result(week).total == 10
    log = room.log()
    for entry in ("from 5 to 0", "Copied", "from 0 back to 10", "Appeal upheld"):
        assert entry in log
    assert room.instructor.learner.login in log


def test_an_export_warns_of_an_ungraded_mark_until_it_is_overridden(room):
    url, export = room.mark_url(room.assign("mean")), f"{room.class_.url}/export"
    room.send("mean", None)
    assert "1 of the marks may yet change" in room.instructor.get(export).text
    room.instructor.post(f"{url}/override", data={"points": "4", "reason": "Read it myself"})
    assert "may yet change" not in room.instructor.get(export).text
    send(room.db, room.pupil("Bo").learner, "mean", 0, verdict="grader_error")
    assert "1 of the marks may yet change" in room.instructor.get(export).text


def test_a_pick_that_was_never_drawn_can_still_be_given_a_mark(room):
    level = room.assign(level=room.course.lessons[0])
    url = room.mark_url(level, 2)
    assert "has no pick yet" in words(room.instructor.get(url))
    room.instructor.post(f"{url}/override", data={"points": "4", "reason": "On paper"})
    assert "Total: 4 / 30" in words(room.instructor.get(url.rpartition("/")[0]))
    assert "Total: 4 / 30" in words(room.ada.get("/assignments"))
