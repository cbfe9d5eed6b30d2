from contextlib import closing

from playwright.sync_api import expect

from app.course import load_course
from app.db import open_database
from app.settings import Settings
from tests.browser.exercises.workbench import press
from tests.support.classes import enrol, make_class
from tests.support.marking import add_submission, assign
from tests.support.samples.similar_code import DISGUISED, LOOP, ORIGINAL
from tests.support.servers import serving
from tests.support.users import add_user, sign_in_page


def test_an_instructor_turns_similarity_on_and_reads_a_pair(new_page, small_course, tmp_path):
    with serving(tmp_path / "data", small_course) as site:
        with closing(open_database(Settings(data=site.data))) as db:
            class_, instructor = make_class(db), add_user(db, "instructor")
            assignment = assign(db, class_, load_course(small_course), "mean", "total")
            for number, code in enumerate([ORIGINAL, DISGUISED, *[LOOP] * 8]):
                enrol(db, class_, learner := add_user(db, name=f"Learner {number}"))
                add_submission(db, learner, "mean", code=code)
                add_submission(db, learner, "total")
        page = sign_in_page(new_page(viewport={"width": 360, "height": 740}), site, instructor)
        page.goto(f"{site.url}{class_.url}/settings")
        press(page, "Turn similarity on")
        expect(page.get_by_role("button", name="Turn similarity off")).to_be_visible()
        page.goto(site.url + assignment.url)
        for link in "Similarity", "Side by side":
            page.get_by_role("link", name=link).click()
            expect(page.get_by_text("too short to tell")).to_be_visible()
        expect(page.locator("mark").first).to_contain_text("def add_up")
