"""An assignment, from its form to an overridden mark, as an instructor and a learner see it."""

from contextlib import closing
from datetime import timedelta

from playwright.sync_api import expect

from app.db import open_database
from app.db.columns import now
from app.settings import Settings
from app.teaching.assignments.deadlines import format_time_input
from tests.browser.exercises.workbench import headline, open_exercise, press, submit
from tests.support.classes import enrol, make_class
from tests.support.servers import serving
from tests.support.small_course import SOLUTIONS
from tests.support.users import add_user, sign_in_page

PHONE = {"width": 360, "height": 740}


def test_an_assignment_is_created_done_and_marked(
    new_page, small_course, tmp_path, assert_accessible
):
    def check_layout(page):
        assert_accessible(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]

    def follow(page, name):
        page.get_by_role("link", name=name, exact=True).click()

    with serving(tmp_path / "data", small_course) as site:
        with closing(open_database(Settings(data=site.data))) as db:
            class_ = make_class(db, zone="UTC")
            instructor, ada = add_user(db, "instructor"), add_user(db, name="Ada Example")
            enrol(db, class_, ada)
        staff_page = sign_in_page(new_page(python=False, viewport=PHONE), site, instructor)
        staff_page.goto(f"{site.url}{class_.url}/assignments")
        follow(staff_page, "Assign exercises")
        staff_page.get_by_label("Title").fill("Week 1")
        staff_page.get_by_label("Due").fill(format_time_input(now() + timedelta(7), class_.zone))
        staff_page.get_by_label("Attempts at each").fill("2")
        staff_page.get_by_label("Hold the model").check()
        staff_page.get_by_role("checkbox", name="The mean").check()
        press(staff_page, "Assign")
        expect(staff_page.get_by_text("Held until")).to_be_visible()

        page = sign_in_page(new_page(python=False, viewport=PHONE), site, ada)
        open_exercise(page, site)
        submit(page, "def mean(xs):\n    return 0.123\n")
        expect(page.locator("#allowance")).to_contain_text("1 of 2 attempts left")
        submit(page, SOLUTIONS["mean"])
        expect(headline(page)).to_contain_text("Solved")
        expect(page.locator("#briefing")).to_contain_text("your mark is 10 out of 10")
        expect(page.locator("#allowance")).to_contain_text("no attempts left")
        expect(page.locator("#solution pre")).to_have_count(0)

        follow(staff_page, "Marks")
        follow(staff_page, "10")
        expect(staff_page.locator("del")).to_contain_text("return 0.123")
        check_layout(staff_page)
        follow(staff_page, "Submission 1")
        follow(staff_page, "Show the hidden case")
        expect(staff_page.get_by_text("The hidden case that failed")).to_be_visible()
        staff_page.get_by_label("Comment on submission 1").fill("Do not guess.")
        press(staff_page, "Add the comment")
        staff_page.get_by_label("Points, out of 10").fill("8")
        staff_page.get_by_label("Reason").fill("Could not explain it")
        press(staff_page, "Override the mark")
        expect(staff_page.get_by_text("The work itself earns 10.")).to_be_visible()

        follow(page, "Marks")
        expect(page.locator(".total")).to_contain_text("8 / 10")
        expect(page.locator(".comment")).to_contain_text("Do not guess.")
        check_layout(page)

        press(staff_page, "Remove the override")
        staff_page.keyboard.type("Explained it")
        staff_page.keyboard.press("Enter")
        expect(staff_page.locator(".total")).to_contain_text("10 / 10")
