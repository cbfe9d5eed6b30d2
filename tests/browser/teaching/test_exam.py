"""An exam, from its form to its release, through a reload, a lost connection and a restart."""

import re
from contextlib import closing
from datetime import timedelta

from playwright.sync_api import expect
from sqlalchemy import select

from app.db import open_database
from app.db.columns import now
from app.db.tables import sittings, submissions
from app.settings import Settings
from app.teaching.assignments.deadlines import format_time_input
from tests.browser.exercises.workbench import (
    come_back_to,
    expect_code,
    headline,
    press,
    submit,
    write,
)
from tests.support.classes import enrol, make_class
from tests.support.samples.private_course import SOLUTION, add_private_exercises
from tests.support.servers import serving
from tests.support.users import add_user, sign_in_page

PHONE = {"width": 360, "height": 740}


def test_an_exam_is_set_sat_and_released(new_page, small_course, tmp_path, assert_accessible):
    def check_layout(page):
        assert_accessible(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]

    def follow(page, name):
        page.get_by_role("link", name=name, exact=True).first.click()

    add_private_exercises(small_course, "vault-a", "vault-b", "vault-notebook")
    with (
        serving(tmp_path / "data", small_course) as site,
        closing(open_database(Settings(data=site.data))) as db,
    ):
        class_ = make_class(db, zone="UTC")
        instructor, ada = add_user(db, "instructor"), add_user(db, name="Ada Example")
        enrol(db, class_, ada)
        staff = sign_in_page(new_page(python=False, viewport=PHONE), site, instructor)
        staff.goto(f"{site.url}{class_.url}/assignments")
        follow(staff, "Set an exam")
        staff.get_by_label("Title").fill("Midterm")
        staff.get_by_label("Last start").fill(format_time_input(now() + timedelta(1), class_.zone))
        staff.get_by_label("Time limit").fill("30")
        for title in "The quokka of vault-a", "The quokka of vault-b":
            staff.get_by_role("checkbox", name=title).check()
            staff.get_by_label(f"Pool of {title}").select_option("A")
        staff.get_by_role("checkbox", name="notebook").check()
        press(staff, "Set the exam")
        follow(staff, "Live view")

        page = sign_in_page(new_page(python=False, viewport=PHONE), site, ada)
        # The device's clock is an hour fast, which must not matter.
        page.clock.set_system_time(now() + timedelta(hours=1))
        page.goto(site.url)
        follow(page, "Midterm")
        check_layout(page)
        press(page, "Start the exam")
        timer, status = page.get_by_role("timer"), page.locator(".exam-bar [role=status]")
        expect(timer).to_have_text(re.compile(r"2\d:\d\d left"))
        check_layout(page)
        follow(page, "Exercise 2")
        press(page, "Submit")
        expect(headline(page)).to_contain_text("Received at")
        follow(page, "Exercise 1")
        submit(page, "first = 1")
        expect(headline(page)).to_contain_text("The result is held")
        page.reload()
        expect_code(page, "first = 1")
        expect(page.locator("#history li")).to_contain_text("Received")
        check_layout(page)

        expect(staff.get_by_role("row", name="Ada Example")).to_contain_text("2 of 2")
        staff.get_by_text("Give more time").click()
        staff.get_by_label("To", exact=True).select_option(label="Ada Example")
        staff.get_by_label("More minutes").fill("60")
        press(staff, "Give the time")
        expect(staff.get_by_text("1 learner got more time")).to_be_visible()
        come_back_to(page)
        expect(status).to_have_text("You have been given more time.")
        expect(timer).to_have_text(re.compile(r"1:2\d:\d\d left"))

        follow(page, "Midterm")
        page.go_back()
        expect(timer).to_have_text(re.compile(r"1:2\d:\d\d left"))
        cookies = page.context.cookies()
        page.context.clear_cookies()
        come_back_to(page)
        expect(status).to_contain_text("You have been signed out. Your time is still running.")
        page.context.add_cookies(cookies)
        page.reload()
        expect_code(page, "first = 1")

        site.stop()
        write(page, SOLUTION)
        come_back_to(page)
        expect(status).to_contain_text("The server cannot be reached")
        site.start()
        come_back_to(page)
        expect(page.locator("#draft-tools")).to_contain_text("Saved")
        with db.write() as connection:
            connection.execute(sittings.update(), {"ends_at": now() + timedelta(seconds=2)})
        come_back_to(page)
        expect(timer).to_have_text("Your time has ended")
        expect(page.locator("#history li")).to_have_count(2)
        expect(page.locator("#allowance")).to_contain_text("Your time for Midterm has ended.")
        with db.read() as connection:
            assert (
                connection.scalars(select(submissions.c.code).order_by("id")).all()[-1] == SOLUTION
            )

        follow(staff, "Midterm")
        press(staff, "Release the results")
        expect(staff.get_by_text("Released on")).to_be_visible()
        follow(page, "Midterm")
        expect(page.locator("#exam .total")).to_have_text("10 / 20")
