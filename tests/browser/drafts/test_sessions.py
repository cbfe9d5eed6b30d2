"""Tabs that stay open, and Back, while people sign in and out."""

import pytest
from playwright.sync_api import expect

from tests.browser.drafts.steps import SAVING, STARTER, save, saved_source, state
from tests.browser.exercises.workbench import (
    come_back_to,
    expect_code,
    headline,
    open_exercise,
    press,
    submit,
    write,
)
from tests.support.small_course import SOLUTIONS
from tests.support.users import PASSWORD, add_user_to, sign_in_page


@pytest.fixture
def ada(small_site):
    return add_user_to(small_site)


@pytest.fixture
def page(quick_page, small_site, ada):
    return sign_in_page(quick_page, small_site, ada)


def banner(page):
    return page.locator(".session-ended")


def revoke_session(page, site):
    """Ends the session on the server, and leaves the cookie in the browser."""
    cookies = {x["name"]: x["value"] for x in page.context.cookies()}
    site.client(cookies=cookies, headers={"Origin": site.url}).post("/account/sign-out")


def test_a_guests_offline_edit_comes_along_when_they_sign_in(quick_page, small_site, ada):
    page = open_exercise(quick_page, small_site)
    page.route(SAVING, lambda route: route.abort())
    write(page, "offline = 1")
    page.get_by_role("link", name="Sign in").click()
    page.get_by_label("Email or username").fill(ada.login)
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign in")
    expect_code(page, "offline = 1")
    page.unroute(SAVING)
    come_back_to(page)
    expect(state(page)).to_have_text("Saved")
    assert saved_source(page, small_site) == "offline = 1"


def test_a_revoked_session_says_so_and_keeps_the_text(page, small_site, ada, assert_accessible):
    open_exercise(page, small_site)
    revoke_session(page, small_site)
    cookies = page.context.cookies()
    come_back_to(page)
    expect(banner(page)).to_contain_text("You have been signed out")
    submit(page, SOLUTIONS["mean"])
    expect(page.locator("#submission-status")).to_contain_text("You have been signed out")
    expect(state(page)).to_contain_text("kept on this device")
    assert page.context.cookies() == cookies
    assert_accessible(page)

    come_back_to(sign_in_page(page, small_site, ada))
    expect(state(page)).to_have_text("Saved")
    expect(banner(page)).to_have_count(0)
    assert saved_source(page, small_site) == SOLUTIONS["mean"]


def test_an_old_tab_saves_nothing_to_the_next_person(page, small_site, ada):
    open_exercise(page, small_site)
    sign_in_page(page, small_site, add_user_to(small_site))
    write(page, "ada = 1")
    expect(banner(page)).to_contain_text("Someone else is now signed in")
    page.reload()
    expect_code(page, STARTER)
    assert saved_source(page, small_site) is None
    sign_in_page(page, small_site, ada).reload()
    expect_code(page, "ada = 1")


def test_a_staff_form_is_refused_for_the_next_person_and_can_be_sent_again(
    quick_page, small_site, assert_accessible
):
    first, second = (add_user_to(small_site, "instructor") for _ in range(2))
    page = sign_in_page(quick_page, small_site, first)
    page.goto(f"{small_site.url}/teach/users")
    page.locator("[name=name]").fill("Grace Example")
    sign_in_page(page, small_site, second)
    page.locator("[name=name]").press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("This was not saved")
    expect(page.locator("main")).to_contain_text("Grace Example")
    assert_accessible(page)
    sign_in_page(page, small_site, first).reload()
    expect(page.locator("#secret")).to_be_visible()


@pytest.fixture
def caching_page(new_page):
    """A page with the HTTP cache that Back uses. Playwright's routes would turn that cache off."""
    page = new_page()
    devtools = page.context.new_cdp_session(page)
    devtools.send("Network.enable")
    devtools.send("Network.setBlockedURLs", {"urls": ["*/rt/*"]})
    return page


def test_back_shows_current_progress_and_after_signing_out_no_code(caching_page, small_site, ada):
    page = sign_in_page(caching_page, small_site, ada)
    page.goto(f"{small_site.url}/progress")
    before = page.locator("main").inner_text()
    submit(open_exercise(page, small_site), SOLUTIONS["mean"])
    expect(headline(page)).to_contain_text("Solved")
    page.go_back()
    assert page.locator("main").inner_text() != before

    expect_code(open_exercise(page, small_site), SOLUTIONS["mean"])
    page.get_by_role("link", name="Account").click()
    press(page, "Sign out")
    expect(page.get_by_role("link", name="Sign in")).to_be_visible()
    page.evaluate("history.go(-2)")
    expect_code(page, STARTER)


def test_back_shows_the_answer_to_a_quiz(caching_page, site):
    page = caching_page
    page.goto(f"{site.url}/learn/ml/1")
    quiz = page.locator(".quiz:has(fieldset)").first
    quiz.locator("input").first.check()
    quiz.get_by_role("button").click()
    expect(quiz.locator(".quiz-result .notice").first).to_be_visible()
    page.goto(f"{site.url}/progress")
    page.go_back()
    expect(quiz.locator(".quiz-result .notice").first).to_be_visible()


def test_a_page_that_the_browser_kept_in_memory_is_hidden_and_loaded_again(page, small_site):
    save(open_exercise(page, small_site), "ada = 1")
    event = "name => dispatchEvent(new PageTransitionEvent(name, {persisted: true}))"
    page.evaluate(event, "pagehide")
    expect(page.locator("main")).to_be_hidden()
    page.context.clear_cookies()
    with page.expect_navigation():
        page.evaluate(event, "pageshow")
    expect_code(page, STARTER)


def test_a_reload_makes_no_second_token_and_an_export_asks_to_sign_in(page, small_site):
    page.goto(f"{small_site.url}/account")
    page.get_by_label("Name for a new token").fill("Laptop")
    press(page, "Make a token")
    expect(page.locator("#secret")).to_be_in_viewport()
    page.reload()
    expect(page.locator("#tokens li")).to_have_count(1)
    expect(page.locator("#secret")).to_have_count(0)

    revoke_session(page, small_site)
    page.get_by_role("link", name="Export your account").click()
    expect(page).to_have_url(f"{small_site.url}/account/sign-in?next=/account")
