import pytest
from playwright.sync_api import expect

from tests.browser.exercises.workbench import come_back_to, expect_code, open_exercise, press, write

STARTER = "def mean(xs):\n    ...\n"
SAVING = "**/api/ui/drafts"


@pytest.fixture
def laptop(quick_page, small_site):
    return open_exercise(quick_page, small_site)


@pytest.fixture
def phone(laptop, new_page, small_site):
    """The same learner on another device."""
    cookies = laptop.context.cookies()
    return open_exercise(new_page(python=False, storage_state={"cookies": cookies}), small_site)


def state(page):
    return page.locator(".draft-tools > span")


def save(page, code):
    with page.expect_response(SAVING):
        write(page, code)
    expect(state(page)).to_have_text("Saved")


def test_the_newest_draft_follows_the_learner_between_devices(laptop, phone):
    save(laptop, "a = '</script><b>'")
    phone.reload()
    expect_code(phone, "a = '</script><b>'")
    save(phone, "b = 2")
    come_back_to(laptop)
    expect_code(laptop, "b = 2")
    save(laptop, "c = 3")
    expect(laptop.locator(".conflict")).to_have_count(0)


def test_in_a_conflict_both_versions_are_kept(laptop, phone, assert_accessible):
    save(phone, "on_phone = 1")
    save(laptop, "on_laptop = 1")
    laptop.reload()
    expect_code(laptop, "on_laptop = 1")
    laptop.get_by_text("Show the other version").click()
    expect(laptop.locator(".conflict pre")).to_have_text("on_phone = 1")
    assert_accessible(laptop)

    with laptop.expect_response(SAVING):
        press(laptop, "Use the other")
    expect(laptop.locator(".conflict")).to_have_count(0)
    phone.reload()
    expect_code(phone, "on_phone = 1")


def test_an_edit_made_offline_outlives_a_reload_and_is_sent_later(laptop, phone):
    laptop.route(SAVING, lambda route: route.abort())
    write(laptop, "offline = 1")
    expect(state(laptop)).to_have_text("Offline: kept on this device")
    laptop.reload()
    expect_code(laptop, "offline = 1")

    laptop.unroute(SAVING)
    expect(state(laptop)).to_have_text("Saved")
    phone.reload()
    expect_code(phone, "offline = 1")
    assert laptop.evaluate("localStorage.length") == 0


def test_an_old_unsent_edit_does_not_replace_a_newer_draft(laptop, phone, small_site):
    laptop.context.route(SAVING, lambda route: route.abort())
    write(laptop, "old = 1")
    expect(state(laptop)).to_contain_text("Offline")
    laptop.goto(small_site.url)
    save(phone, "new = 1")

    open_exercise(laptop, small_site)
    expect_code(laptop, "new = 1")
    expect(laptop.locator(".conflict pre")).to_have_text("old = 1")
    press(laptop, "Keep this one")
    assert laptop.evaluate("localStorage.length") == 0


def test_an_unsent_edit_is_not_given_to_the_next_person_at_the_computer(laptop):
    laptop.route(SAVING, lambda route: route.abort())
    write(laptop, "mine = 1")
    expect(state(laptop)).to_contain_text("Offline")
    laptop.context.clear_cookies()
    laptop.reload()
    expect_code(laptop, STARTER)


def test_a_reset_can_be_undone_and_is_itself_kept(laptop):
    save(laptop, "mine = 1")
    press(laptop, "Reset")
    expect_code(laptop, STARTER)
    press(laptop, "Undo reset")
    expect_code(laptop, "mine = 1")
    press(laptop, "Reset")
    laptop.reload()
    expect_code(laptop, STARTER)
