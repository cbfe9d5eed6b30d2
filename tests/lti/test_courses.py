"""A site whose two courses share every slug. The second is for its classes' members only."""

import pytest

from tests.support.classes import enrol
from tests.support.integrations.mock_lms import MockLink
from tests.support.marking import add_submission, page_text
from tests.support.small_course import write_course


@pytest.fixture
def courses(tmp_path):
    open_, closed = write_course(tmp_path / "open"), write_course(tmp_path / "closed")
    (closed / "course.toml").write_text("members_only = true")
    (closed / "lessons/demo/02-own.md").write_text("# Only in the second\n\nText.\n")
    return [open_, closed]


@pytest.fixture
def site(unregistered):
    return unregistered.register().connect("closed")


def test_links_and_marks_belong_to_the_course_of_the_class(site):
    assert "Only in the second" in site.browser(framed=True).launch(site.course, site.teacher).text
    ada, week = site.course.add("Ada"), site.assign("mean")
    for picked, path in [
        (week.id, "exercises/mean"),
        (site.assign("total", "largest", title="Week 2").id, "assignments"),
        ("demo/1", "learn/demo/1"),
    ]:
        page = site.launch(ada, site.pick(picked)).page
        assert (page.status_code, page.url.path) == (200, f"/courses/closed/{path}")
    site.sync()
    add_submission(site.db, site.account_of(ada), "mean", 1)
    add_submission(site.db, site.account_of(ada), "mean", None)
    assert site.sync() == 0, "Work in the other course is not a reason to compare."
    add_submission(site.db, site.account_of(ada), "mean", 0.5, course="closed")
    site.sync()
    assert site.course.marks() == {"ada": 5}
    assert site.sync() == 0, "Nor is a grading that waits there."
    assert "1 sent" in site.tab()


@pytest.mark.sqlite
def test_a_link_that_was_made_for_the_other_course_leads_to_nothing_here(site):
    site.assign("mean")
    for custom in {"etude_lesson": "demo/1"}, {"etude_assignment": "Week 1"}:
        page = site.launch(site.teacher, MockLink({"etude_link": "other", **custom})).page
        assert "not in this class" in page.text


@pytest.mark.sqlite
def test_someone_who_is_not_enrolled_is_told_why_the_course_is_closed(site):
    enrol(site.db, site.class_, name="Ada")
    link = site.pick("demo/1")
    for person, reason in [
        (site.course.add("Ada"), "has to confirm who you are"),
        (site.course.add("Observer", "outsider"), "does not list you"),
    ]:
        browser = site.launch(person, link)
        assert reason in page_text(browser.page) and "Continue" not in browser.page.text
        assert browser.get("/courses/closed/learn/demo/1").status_code == 403
