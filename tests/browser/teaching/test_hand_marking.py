"""The marking view, by keyboard, with two markers, and when the connection or session drops."""

from contextlib import closing
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from app.course import load_course
from app.db import open_database
from app.settings import Settings
from app.teaching.marking.questions import marking_url
from app.teaching.marking.release import set_released
from tests.support.classes import enrol, make_class
from tests.support.marking import assign
from tests.support.notebooks import SLUG
from tests.support.servers import eventually, serving
from tests.support.teaching.reviews import add_notebook, figure, write_marked_course
from tests.support.users import add_user, sign_in_page


@pytest.fixture(scope="module")
def marking_site(assets, tmp_path_factory):
    folder = tmp_path_factory.mktemp("marking")
    (folder / "course").mkdir()
    course = write_marked_course(folder / "course")
    with (
        serving(folder / "data", course) as site,
        closing(open_database(Settings(data=site.data))) as db,
    ):
        yield site, db, load_course(course)


@pytest.fixture
def make_room(marking_site, new_page, request):
    """Makes a class whose learners have handed in these charts, and ways to open its pages."""
    site, db, course = marking_site

    def make(**charts):
        class_, learners = make_class(db, request.node.name[:60]), {}
        assignment = assign(db, class_, course, SLUG)
        for name, chart in charts.items():
            enrol(db, class_, learners.setdefault(name, add_user(db, name=name)))
            outputs = {"chart": [figure()]} if chart else {}
            add_notebook(db, learners[name], chart=chart, outputs=outputs)

        def open_as(user, path):
            page = sign_in_page(new_page(python=False), site, user)
            page.user = user
            page.goto(site.url + path)
            return page

        def marker(name):
            page = open_as(add_user(db, "assistant", name), marking_url(assignment, SLUG, "q3"))
            expect(page.locator("#answer")).to_be_focused()
            return page

        helpers = {"open_as": open_as, "marker": marker}
        return SimpleNamespace(
            site=site, db=db, assignment=assignment, learners=learners, **helpers
        )

    return make


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def expect_answer(page, title):
    expect(page.locator("#answer-title")).to_have_text(title)
    expect(page.locator("#answer")).to_be_focused()


def wait_for_next_answer(page):
    """Waits until the answer after the first has been claimed and loaded."""
    names = "performance.getEntriesByType('resource').map(x => x.name)"
    eventually(lambda: len({x for x in page.evaluate(names) if "/answers/" in x}) > 1)


def expect_list(page, *entries):
    expect(page.locator("#entries option:enabled")).to_have_text(entries)


def test_a_learner_who_is_assigned_the_exercise_is_told_what_is_still_to_come(make_room):
    room = make_room(Ada="")
    page = room.open_as(room.learners["Ada"], f"/exercises/{SLUG}")
    page.get_by_role("button", name="Submit", exact=True).click()
    expect(page.locator(".headline")).to_contain_text("Still to come: 5 points, marked by hand.")


def test_a_class_is_marked_by_keyboard_alone(make_room, assert_accessible):
    room = make_room(Ada="a = 1\ndraw(a)", Bo="", Cy="draw(2)", Di="")
    page = room.marker("Tam")
    expect_answer(page, "Ada")
    expect(page.get_by_role("img", name="A bar chart")).to_be_visible()
    press(page, "Enter")
    expect(page.locator("#review-problem")).to_contain_text("Give starting points")
    press(page, "a")
    page.keyboard.type("No title")
    press(page, "Tab")
    page.keyboard.type("-0.5\n")
    expect(page.locator("#total")).to_have_text("1.5")
    press(page, "l", "ArrowDown", "Enter")
    page.keyboard.type("Label the axes.")
    assert_accessible(page)
    press(page, "Control+Enter")

    expect_answer(page, "Bo")
    expect(page.get_by_label("Also mark 1 identical answer")).to_be_checked()
    press(page, "Enter")
    expect_answer(page, "Cy")
    press(page, "h", "1", "c")
    expect(page.locator("#answer-title")).to_have_text("Answer 3")
    page.keyboard.type("axes")
    press(page, "ArrowDown", "Enter")
    expect(page.locator("#comment")).to_have_value("Label the axes.")
    press(page, "Escape", "Enter")
    expect(page.locator("#finished")).to_contain_text("Every answer")
    press(page, "k", "e", "Enter", "Tab")
    expect(page.locator("#item-points")).to_be_focused()
    page.keyboard.type("-1\n")
    expect_list(page, "Answer 1: 1 / 2", "Answer 2: 0 / 2", "Answer 3: 1 / 2", "Answer 4: 0 / 2")

    with room.db.write() as connection:
        set_released(room.assignment, True, None, connection)
    ada = room.open_as(room.learners["Ada"], "/assignments")
    ada.get_by_role("link", name="Read the reviews").click()
    expect(ada.locator(".line[data-line='2'] + .line-comment")).to_contain_text("Label the axes.")
    ada.get_by_text("Ask for a second look").click()
    ada.get_by_label("What should the marker").fill("It has a title.")
    assert_accessible(ada)
    ada.get_by_role("button", name="Send the request").click()
    expect(ada.get_by_text("Waiting for a reply")).to_be_visible()
    page.goto(page.url.partition("#")[0])
    expect_answer(page, "Answer 1")
    expect(page.locator("#answer-notices")).to_contain_text("It has a title.")
    press(page, "f", "r")
    page.keyboard.type("So it has.")
    press(page, "Control+Enter")
    expect(page.locator("#entries")).to_contain_text("Answer 1: 2 / 2")
    ada.reload()
    expect(ada.get_by_text("So it has.")).to_be_visible()


def test_two_markers_get_different_answers_and_overwrite_nothing(make_room):
    room = make_room(Ada="a", Bo="b", Cy="c", Di="d")
    tam = room.marker("Tam")
    wait_for_next_answer(tam)
    uma = room.marker("Uma")
    expect_answer(uma, "Cy")
    expect(uma.locator("#left")).to_have_text("4 of 4 left. Also marking: Tam")

    uma.get_by_label("Answer", exact=True).select_option(label="Ada: to mark")
    expect(uma.locator("#answer-notices")).to_contain_text("Tam is marking this answer now.")
    # Uma's page must not hear of Tam's review before she saves her own.
    uma.route("**/worklist?*", lambda route: route.abort())
    press(tam, "f", "Enter")
    expect(tam.locator("#entries")).to_contain_text("Ada: 2 / 2")
    press(uma, "0", "c")
    uma.keyboard.type("Mine.")
    press(uma, "Control+Enter")
    expect(uma.locator("#unsaved")).to_contain_text("Tam has reviewed this answer meanwhile")
    uma.unroute("**/worklist?*")
    uma.get_by_role("button", name="Open it").click()
    expect(uma.locator("#conflict")).to_contain_text("and gave 2")
    expect(uma.locator("#comment")).to_have_value("Mine.")
    press(uma, "Enter")
    expect(uma.locator("#review-problem")).to_contain_text("Choose whose review")
    press(uma, "o", "Enter")
    expect(uma.locator("#entries")).to_contain_text("Ada: 0 / 2")


def test_nothing_typed_is_lost_when_the_connection_or_the_session_drops(make_room):
    room = make_room(Ada="a", Bo="b", Cy="c")
    page = room.marker("Tam")
    wait_for_next_answer(page)
    page.context.set_offline(True)
    press(page, "f", "Enter")
    expect_answer(page, "Bo")
    expect(page.locator("#unsaved")).to_contain_text("1 review not sent yet")
    press(page, "c")
    page.keyboard.type("Half a thought")
    page.context.set_offline(False)
    expect_list(page, "Ada: 2 / 2", "Bo: to mark", "Cy: to mark")

    page.goto(f"{room.site.url}/teach")
    page.go_back()
    expect_answer(page, "Bo")
    expect(page.locator("#comment")).to_have_value("Half a thought")

    page.context.clear_cookies()
    press(page, "0", "Enter")
    expect(page.locator("#unsaved")).to_contain_text("You have been signed out.")
    sign_in_page(page, room.site, page.user)
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect_list(page, "Ada: 2 / 2", "Bo: 0 / 2", "Cy: to mark")
    expect_answer(page, "Cy")
