import re

from playwright.sync_api import expect

from tests.browser.conftest import PLAIN_HOST
from tests.support.servers import eventually, serving
from tests.support.users import PASSWORD

PHONE = {"width": 360, "height": 740}


def fill(page, button, **fields):
    for name, value in fields.items():
        page.locator(f"#{name}").fill(value)
    page.get_by_role("button", name=button, exact=True).click()


def follow(page, *links):
    for link in links:
        page.get_by_role("link", name=link, exact=True).click()


def test_from_the_printed_link_to_a_reset_password_on_a_classrooms_network(
    new_page, small_course, tmp_path
):
    """Runs over plain http, where the CSRF check can use only the Origin header."""

    def expect_heading(page, heading):
        expect(page.get_by_role("heading", level=1)).to_have_text(heading)

    with serving(tmp_path / "data", small_course, {"ETUDE_ALLOWED_HOSTS": PLAIN_HOST}) as server:
        url = f"http://{PLAIN_HOST}:{server.port}"
        teacher, learner = (new_page(python=False, viewport=PHONE) for _ in range(2))
        referrers = []
        learner.on("request", lambda request: referrers.append(request.headers.get("referer", "")))
        passwords = {"password": PASSWORD, "again": PASSWORD}

        first = eventually(lambda: re.search(r"instructor, open \S+(/link/\S+)\n", server.log()))
        teacher.goto(url + first[1])
        expect_heading(teacher, "Become the first instructor")
        fill(teacher, "Make my account", name="Grace Example", login="grace", **passwords)

        learner.goto(f"{url}/progress")
        follow(learner.locator("#main"), "Sign in")
        expect_heading(learner, "Sign in")
        follow(learner, "Sign up")
        fill(learner, "Sign up", name="Ada Example", login="grace", **passwords)
        expect(learner.locator("#login")).to_be_focused()
        expect_heading(learner, "Sign up")
        fill(
            learner,
            "Sign up",
            login="ada.with.a.rather.long.address@students.example.org",
            **passwords,
        )
        expect(learner).to_have_url(f"{url}/progress")
        follow(learner, "Account")
        fill(learner, "Make a token", label="Laptop")
        expect(learner.locator("#secret")).to_be_in_viewport()
        expect_heading(learner, "Your account")

        teacher.goto(f"{url}/teach/users")
        expect_heading(teacher, "Users")
        follow(teacher, "Ada Example")
        fill(teacher, "Make a reset link")
        reset = teacher.locator("#secret").inner_text()
        expect_heading(teacher, "Ada Example")

        learner.goto(reset)
        fill(learner, "Set it and sign in", password="a new password", again="a new password")
        follow(learner, "Account")
        fill(learner, "Sign out")
        expect(learner.get_by_role("link", name="Sign in")).to_be_visible()

        assert not [referrer for referrer in referrers if "/link/" in referrer]
        assert reset.rpartition("/")[2] not in server.log()


def test_a_double_click_sends_a_form_once(new_page, small_site):
    page, sent = new_page(python=False), []
    page.goto(f"{small_site.url}/account/sign-in")

    def record_request(route):
        """Replies with 204, so that the page stays open as it does during a slow reply."""
        sent.append(route.request.post_data)
        route.fulfill(status=204)

    page.route("**/account/sign-in", record_request)
    page.locator("#password").fill(PASSWORD)
    for login in "ada", "bo":
        page.locator("#login").fill(login)
        with page.expect_response("**/account/sign-in"):
            page.get_by_role("button", name="Sign in", exact=True).dblclick(delay=100)
    assert ["login=ada" in each for each in sent] == [True, False]
