"""Automatic hints in the editor, and a note's way from the Mistakes page to a learner."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from app.db import open_database
from app.settings import Settings
from tests.browser.exercises.workbench import editor, headline, open_exercise, press, submit, write
from tests.support import servers
from tests.support.classes import enrol, make_class
from tests.support.samples.feedback import ALSO_ROUNDS_DOWN, LOOP, ROUNDS_DOWN, STARTS_AT_ONE
from tests.support.samples.sample_course import write_sample_course
from tests.support.users import add_user_to, sign_in_page


@pytest.fixture(scope="module")
def samples(assets, tmp_path_factory):
    folder = tmp_path_factory.mktemp("samples")
    with servers.serving(folder / "data", write_sample_course(folder / "course")) as server:
        yield server


def test_the_marked_line_follows_edits_until_the_next_verdict(
    quick_page, samples, assert_accessible
):
    page = open_exercise(quick_page, samples, "checks")
    submit(page, STARTS_AT_ONE)
    press(page, "Where should I look?")
    expect(page.locator(".automatic-hint")).to_contain_text("Look at line 2.")
    expect(page.locator(".hint-line")).to_have_text("total = 1")
    press(page, "What kind of change?")
    expect(page.locator(".automatic-hint")).to_have_text("Look again at the number on line 2.")
    assert_accessible(page)
    editor(page).press("ControlOrMeta+Home")
    editor(page).press("Enter")
    expect(page.locator(".hint-line")).to_have_text("total = 1")
    submit(page, LOOP)
    expect(headline(page)).to_contain_text("Solved")
    expect(page.locator(".hint-line, .automatic-hint")).to_have_count(0)


def test_a_hint_survives_a_cut_connection_and_never_marks_other_code(quick_page, samples):
    page = open_exercise(quick_page, samples, "checks")
    submit(page, ROUNDS_DOWN)
    expect(page.locator(".automatic-hint")).to_be_visible()
    page.context.set_offline(True)
    press(page, "Where should I look?")
    expect(page.locator(".automatic-hint")).to_contain_text("cannot be reached")
    page.context.set_offline(False)
    write(page, "# Starting again\n" * 6)
    press(page, "Where should I look?")
    expect(page.locator(".automatic-hint pre")).to_have_text("5 return total // len(xs)")
    expect(page.locator(".hint-line")).to_have_count(0)


def test_open_pages_show_a_new_group_and_then_its_note(new_page, samples, assert_accessible):
    with closing(open_database(Settings(data=samples.data))) as db:
        class_, pages = make_class(db), {}
        for name, role in [("Ada", "learner"), ("Ben", "learner"), ("Grace", "instructor")]:
            user, pages[name] = add_user_to(samples, role, name), new_page(python=False)
            sign_in_page(pages[name], samples, user)
            pages[name].clock.install()
            if role == "learner":
                enrol(db, class_, user)
    ada, ben, grace = pages.values()
    grace.goto(f"{samples.url}{class_.url}/mistakes/checks")
    submit(open_exercise(ada, samples, "checks"), ROUNDS_DOWN)
    expect(headline(ada)).to_be_visible()

    def shows(page, selector):
        page.clock.fast_forward(15_000)
        return page.locator(selector).count()

    servers.eventually(lambda: shows(grace, ".mistake-group ins"))
    assert_accessible(grace)
    grace.get_by_role("link", name="Write a note").click()
    grace.get_by_label("What to tell them").fill("`//` drops the <b>fraction.")
    press(grace, "Save the note")
    expect(grace.get_by_role("link", name="Download as a known mistake")).to_be_visible()
    assert_accessible(grace)

    servers.eventually(lambda: shows(ada, ".mistake-note"))
    submit(open_exercise(ben, samples, "checks"), ALSO_ROUNDS_DOWN)
    for page in ada, ben:
        expect(page.locator(".mistake-note")).to_have_text("// drops the <b>fraction.")
        expect(page.locator(".mistake-note")).to_be_visible()
    assert_accessible(ben)
