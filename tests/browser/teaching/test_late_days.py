"""A page that stays open past the due time says what submitting now costs."""

from contextlib import closing
from datetime import timedelta

from playwright.sync_api import expect

from app.course import load_course
from app.db import open_database
from app.db.columns import now
from app.db.tables import assignments
from app.settings import Settings
from tests.browser.exercises.workbench import open_exercise, press, submit
from tests.support.classes import enrol, make_class
from tests.support.marking import assign
from tests.support.servers import serving
from tests.support.small_course import SOLUTIONS
from tests.support.users import add_user, sign_in_page

PHONE = {"width": 360, "height": 740}


def test_the_cost_appears_at_the_deadline(new_page, small_course, tmp_path, assert_accessible):
    with (
        serving(tmp_path / "data", small_course) as site,
        closing(open_database(Settings(data=site.data))) as db,
    ):
        class_ = make_class(db, zone="UTC")
        instructor, ada = add_user(db, "instructor"), add_user(db, name="Ada Example")
        enrol(db, class_, ada)
        assign(db, class_, load_course(small_course), "mean", due_at=now() + timedelta(hours=1))
        staff = sign_in_page(new_page(python=False, viewport=PHONE), site, instructor)
        staff.goto(f"{site.url}{class_.url}/settings")
        staff.get_by_role("link", name="Give late days").click()
        staff.get_by_label("for each learner").fill("3")
        press(staff, "Save")
        expect(staff.get_by_text("Each learner has 3 late days")).to_be_visible()

        page = open_exercise(sign_in_page(new_page(python=False, viewport=PHONE), site, ada), site)
        expect(page.locator("#allowance")).to_have_text("You have 3 late days left.")
        due_at = now() - timedelta(hours=1)
        with db.write() as connection:
            connection.execute(assignments.update(), {"due_at": due_at, "closes_at": due_at})
        page.clock.set_system_time(now() + timedelta(hours=2))
        expect(page.locator("#allowance")).to_contain_text("submitting spends 1 late day.")
        assert_accessible(page)
        submit(page, SOLUTIONS["mean"])
        expect(page.locator("#allowance")).to_contain_text("You have 2 late days left.")
        staff.goto(f"{site.url}{class_.url}/gradebook")
