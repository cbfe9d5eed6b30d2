"""Etude inside an LMS's frames, in a browser that blocks third-party cookies."""

import json
import re
import subprocess
from contextlib import closing
from pathlib import Path
from urllib.parse import urlencode

import httpx
import pytest
from playwright.sync_api import expect

from app.course import load_course
from app.db import open_database
from app.settings import Settings
from app.teaching.classes import find_class_by_name
from tests.support.integrations.mock_lms import MockLms
from tests.support.marking import assign
from tests.support.servers import eventually, serving
from tests.support.small_course import write_course
from tests.support.users import PASSWORD, add_user_to

ROOT = Path(__file__).parents[2]
OPENEDX_PYTHON = ROOT / ".venv/openedx/bin/python"


@pytest.fixture(scope="module")
def etude(assets, tmp_path_factory):
    """A real server at `localhost`, which to a browser is another site than an LMS at 127.0.0.1."""
    folder = tmp_path_factory.mktemp("lms")
    with serving(folder / "data", write_course(folder / "course")) as server:
        server.site, server.course = f"http://localhost:{server.port}", folder / "course"
        yield server


@pytest.fixture
def openedx(etude, tmp_path):
    """What Open edX shows an administrator about the tool, and its own `url`."""
    if not OPENEDX_PYTHON.exists():
        pytest.skip("Open edX's platform code is not installed. To install it: make openedx")
    command = [OPENEDX_PYTHON, ROOT / "tests/support/openedx/host.py", tmp_path, etude.site]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            yield json.loads(process.stdout.readline())
        finally:
            process.kill()


@pytest.fixture
def new_user(new_page):
    def open_page():
        page = new_page(python=False, timezone_id="Europe/Paris")
        devtools = page.context.new_cdp_session(page)
        devtools.send("Network.enable")
        devtools.send("Network.setCookieControls", {"enableThirdPartyCookieRestriction": True})
        return page

    return open_page


def sign_in(page, user):
    page.get_by_label("Email or username").fill(user.login)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_role("button", name="Sign in", exact=True).click()


def open_lms_settings(page, etude):
    page.goto(f"{etude.site}/teach/lms")
    sign_in(page, add_user_to(etude, "administrator"))
    expect(page.get_by_role("heading", name="Register an LMS")).to_be_visible()
    return page


def press(scope, name):
    scope.get_by_role("button", name=name).click()


def open_window(page, name="Open in a new window"):
    with page.context.expect_page() as opened:
        page.frame_locator("iframe").get_by_text(name).click()
    return opened.value


def add_assignment(etude, class_name):
    with closing(open_database(Settings(data=etude.data))) as db:
        with db.read() as connection:
            class_ = find_class_by_name(class_name, connection)
        assign(db, class_, load_course(etude.course), "mean")
    return class_


def test_a_term_with_open_edx(etude, openedx, new_user, assert_accessible):
    lms, admin = openedx["url"], open_lms_settings(new_user(), etude)
    admin.get_by_role("link", name="Register by hand").click()
    for label, value in {
        "Name": "Open edX",
        "Issuer": lms,
        "Client ID": openedx["client_id"],
        "Deployment IDs": openedx["deployment_id"],
        "Authentication URL": openedx["oidc_callback"],
        "Public keys URL": openedx["keyset_url"],
        "Access token URL": openedx["token_url"],
    }.items():
        admin.get_by_label(label, exact=True).fill(value)
    admin.get_by_label("Its instructors can make classes").check()
    press(admin, "Register")
    expect(admin.get_by_text("Saved.")).to_be_visible()

    teacher = new_user()
    teacher.goto(f"{lms}/studio/1")
    frame = teacher.frame_locator("iframe")
    press(frame, "No: continue without one")
    expect(frame.get_by_label("Time zone")).to_have_value("Europe/Paris")
    press(frame, "Make the class")
    expect(frame.get_by_text("no assignments yet")).to_be_visible()
    class_ = add_assignment(etude, "Statistics 2027")
    frame.get_by_text("Refresh this list").click()
    frame.get_by_label("Week 1").check()
    tab = open_window(teacher, "Set assignments in Etude")
    expect(tab.get_by_text("You are signed in")).to_be_visible()
    with teacher.expect_response(re.compile("lti-dl/response")) as saved:
        press(frame, "Add to the course")
    assert saved.value.ok

    learner = new_user()
    ordinary = {"name": "ordinary", "value": "1", "sameSite": "None", "secure": True}
    learner.context.add_cookies([{**ordinary, "domain": "localhost", "path": "/"}])
    with learner.expect_response(re.compile("/lti/launches/")) as framed:
        learner.goto(f"{lms}/unit/2")
    assert "ordinary" not in framed.value.request.header_value("cookie"), "It must be blocked."
    window = open_window(learner)
    window.wait_for_url(f"{etude.site}/exercises/mean")
    assert window.evaluate("crossOriginIsolated")
    window.get_by_role("textbox", name="Your code").fill(
        (etude.course / "exercises/mean/solution.py").read_text()
    )
    press(window, "Submit")
    eventually(lambda: httpx.get(f"{lms}/gradebook", verify=False).json() == {"user-2": 1}, 30)

    httpx.get(f"{lms}/unenrol/4", verify=False).raise_for_status()
    tab.goto(f"{etude.site}{class_.url}/lms")
    press(tab, "Read the LMS now")
    roster = f"{etude.site}{class_.url}"
    names = tab.locator("table.people").first.locator("tbody th")
    wanted = ["Ada Example", "Bo Example", "Di Example"]
    eventually(lambda: tab.goto(roster) and names.all_inner_texts() == wanted, 30)
    tab.get_by_role("link", name="LMS").click()
    expect(tab.get_by_text("1 sent, 0 waiting, 0 refused")).to_be_visible()
    assert_accessible(tab)


def test_registering_by_one_address_linking_an_account_and_a_frame_with_no_cookies(etude, new_user):
    with closing(MockLms("moodle")) as lms:
        admin = open_lms_settings(new_user(), etude)
        press(admin, "Make a registration address")
        query = {"src": admin.locator("#secret").inner_text(), **lms.registration_query()}
        admin.goto(f"{lms.url}/frame?{urlencode(query)}")
        press(admin.frame_locator("iframe"), "Register")
        press(admin.frame_locator("iframe"), "Finish")
        expect(admin).to_have_title("org.imsglobal.lti.close")

        course, teacher = lms.add_course("Algebra"), new_user()
        teacher.goto(lms.page_url(course, course.add("Ines", "instructor")))
        window = open_window(teacher, "Yes: sign in, in a new window")
        window.get_by_role("link", name="Yes: sign in to link it").click()
        sign_in(window, add_user_to(etude, "instructor"))
        press(window, "That is me")
        press(window, "Make the class")
        expect(window.get_by_text("You are signed in")).to_be_visible()
        frame = teacher.frame_locator("iframe")
        frame.get_by_text("continue here").click()
        frame.get_by_label("Summaries").check()
        press(frame, "Add to the course")
        expect(frame.get_by_text("The links are saved.")).to_be_visible()

        # Some browsers give a frame no cookie at all. This one is made to lose the first.
        learner = new_user()

        def lose_cookie(route):
            route.fulfill(status=200, content_type="text/html", body=refresh(route.request.url))

        def refresh(url):
            return f"<script>location = {json.dumps(f'{url}&probe')}</script>"

        learner.route(re.compile(r"/lti/login\?(?!.*&probe)"), lose_cookie, times=1)
        learner.goto(lms.page_url(course, course.add("Ada"), course.links[0]))
        expect(learner.frame_locator("iframe").get_by_role("link")).to_be_visible()
        window = open_window(learner)
        window.wait_for_url(f"{etude.site}/learn/demo/1")
        assert window.evaluate("crossOriginIsolated") and lms.refusals == []
