"""Giving an LMS course its class, picking links, and copying a course."""

from datetime import date

import httpx
import pytest

from app.accounts.identities import OutsideIdentity, link_identity
from app.db.tables import assignments
from app.teaching.assignments.model import list_assignments
from app.teaching.copy_class import first_due_date
from app.teaching.staff import list_staff
from tests.support.classes import add_to_staff, make_class
from tests.support.integrations.lms import form_in
from tests.support.marking import add_submission, assign, page_text
from tests.support.users import add_user

sqlite = pytest.mark.sqlite


@sqlite
def test_an_instructor_can_connect_only_a_class_that_they_manage(unregistered):
    site = unregistered.register(makes_classes="")
    own, assisted, other = (make_class(site.db, x) for x in ("Own", "Assisted", "Other"))
    user = add_to_staff(site.db, own, add_user(site.db))
    add_to_staff(site.db, assisted, user, "assistant")
    with site.db.write() as connection:
        link_identity(OutsideIdentity(site.lms.issuer, site.teacher.id), user, connection)
    learner = site.launch(site.course.add("Ada Example"))
    assert "not set up yet" in learner.page.text
    browser = site.launch(site.teacher)
    url, new = f"{browser.page.url.path}/class", {"name": "New", "time_zone": "UTC"}
    for form in {"existing": other.id}, {"existing": assisted.id}, {"course": "course", **new}:
        assert "not open to you" in browser.post(url, data=form).text
    learner.post(f"{learner.page.url.path}/class", data={"course": "course", **new})
    assert browser.post(url, data={"existing": own.id}).url.path == own.url
    assert len(site.classes()) == 3
    assert learner.get(learner.page.url).url.path == "/" and list(site.roster(own)) == [
        "Ada Example"
    ]


@sqlite
def test_the_picker_takes_only_this_classes_work_and_can_be_cancelled(site):
    foreign = assign(site.db, make_class(site.db, "Other"), site.site.courses.first, "mean")
    frame = site.browser(framed=True)
    page = frame.launch(site.course, site.teacher)
    assert "has just been removed" in frame.press(page, "/links", picked=foreign.id).text
    assert "Choose a lesson" in frame.press(page, "/links").text
    url, fields = form_in(frame.press(page, "/links", picked="demo/1", cancel="yes"))
    assert httpx.post(url, data=fields, verify=False).is_success and site.course.links == []


@pytest.mark.parametrize("teacher", ["the same", pytest.param("a successor", marks=sqlite)])
def test_a_copied_course_gets_a_new_class_and_its_links_work(site, teacher):
    week_1, week_2 = site.assign("mean"), site.assign("total", title="Week 2")
    for picked in week_1.id, week_2.id, "demo/1":
        site.pick(picked)
    course = site.course
    for term, day in ("Spring", date(2031, 2, 3)), ("Summer", date(2031, 6, 2)):
        site.course = course = site.lms.copy_course(course, term)
        person = course.add("Ines Instructor" if teacher == "the same" else term, "instructor")
        browser = site.launch(person, course.links[2])
        if teacher != "the same":
            browser.page = browser.press(browser.page, "/new-account")
        source = max(x.id for x in site.classes())
        form = {"original": source, "name": term, "first_due": str(day)}
        assert browser.press(browser.page, "/class", **form).url.path == "/learn/demo/1"
    (copy,) = (x for x in site.classes() if x.name == "Summer")
    with site.db.write() as connection:
        assert first_due_date(list_assignments(copy, connection)) == day
        assert [user.name for user, _ in list_staff(copy, connection)] == [person.name]
        opened = {"title": "Renamed", "opens_at": week_2.terms.opens_at}
        connection.execute(assignments.update().filter_by(class_id=copy.id).values(opened))
    ada = course.add("Ada Example")
    assert site.launch(ada, course.links[1]).page.url.path == "/exercises/total"
    for slug, score in ("mean", 0.5), ("total", 1):
        add_submission(site.db, site.account_of(ada), slug, score)
    site.sync()
    # Nobody has opened the first link, so its column was found in the LMS's list.
    scores = [course.scores[link.column, ada.id]["scoreGiven"] for link in course.links[:2]]
    assert scores == [5, 10]
    assert site.roster() == {} and site.lms.courses["course-1"].scores == {}


@sqlite
def test_a_link_finds_its_assignment_by_title_after_reconnecting_or_says_it_is_gone(site):
    kept, deleted = site.assign("mean"), site.assign("total", title="Week 2")
    links = [site.pick(x.id) for x in (kept, deleted)]
    with site.db.write() as connection:
        connection.execute(assignments.delete().filter_by(id=deleted.id))
    site.instructor.post(f"{site.class_.url}/lms/disconnect")
    browser = site.launch(site.teacher, links[0])
    page = browser.post(f"{browser.page.url.path}/class", data={"existing": site.class_.id})
    assert page.url.path == kept.url
    assert "not in this class" in page_text(site.launch(site.teacher, links[1]).page)
