import pytest
from playwright.sync_api import expect

from tests.browser.drafts.steps import SAVING, STARTER, restore_version, save, saved_source, state
from tests.browser.exercises.workbench import (
    come_back_to,
    editor,
    expect_code,
    headline,
    open_exercise,
    press,
    submit,
    write,
)


@pytest.fixture
def laptop(quick_page, small_site):
    return open_exercise(quick_page, small_site)


@pytest.fixture
def phone(laptop, new_page, small_site):
    """The same learner on another device."""
    cookies = laptop.context.cookies()
    return open_exercise(new_page(python=False, storage_state={"cookies": cookies}), small_site)


def restore(page, code):
    press(page, "History")
    restore_version(page, code)
    expect_code(page, code)


def test_the_newest_draft_follows_the_learner_between_devices(laptop, phone):
    save(laptop, "a = '</script><b>'")
    phone.reload()
    expect_code(phone, "a = '</script><b>'")
    save(phone, "b = 2")
    come_back_to(laptop)
    expect_code(laptop, "b = 2")
    save(laptop, "c = 3")
    expect(laptop.locator(".conflict")).to_have_count(0)


def test_typing_on_two_devices_in_turn_is_one_choice_that_can_be_undone(
    laptop, phone, assert_accessible
):
    write(phone, "phone = 0")
    write(laptop, "laptop = 0")
    for page in (phone, laptop, phone, laptop):
        with page.expect_response(SAVING):
            editor(page).press("1")
    laptop.get_by_text("Show the other version").click()
    expect(laptop.locator(".conflict pre")).to_have_text("phone = 011")
    press(laptop, "History")
    expect(laptop.locator(".draft-history")).to_contain_text("edited elsewhere")
    assert_accessible(laptop)

    laptop.get_by_role("button", name="Use the other").dblclick(delay=60)
    expect(laptop.locator(".conflict")).to_have_count(0)
    expect_code(laptop, "phone = 011")
    press(laptop, "Undo choice")
    expect_code(laptop, "laptop = 011")
    laptop.reload()
    restore(laptop, "phone = 011")


def test_a_hung_save_times_out_and_cannot_erase_a_newer_tabs_work(quick_page, small_site):
    first, hung = quick_page, []
    first.clock.install()
    open_exercise(first, small_site).route(SAVING, lambda route: hung.append(route))
    with first.expect_request(SAVING):
        write(first, "old = 1")
    second = open_exercise(first.context.new_page(), small_site)
    expect_code(second, "old = 1")
    save(second, "old = 1; new = 2")

    first.clock.fast_forward(20_000)
    expect(state(first)).to_contain_text("Offline")
    first.unroute(SAVING)
    first.clock.fast_forward(30_000)
    expect_code(first, "old = 1; new = 2")
    expect(first.locator(".conflict")).to_have_count(0)
    assert saved_source(first, small_site) == "old = 1; new = 2"


def test_a_page_that_was_drawn_before_the_last_save_shows_that_save(laptop):
    save(laptop, "old = 1")
    slow_html = laptop.request.get(laptop.url)
    save(laptop, "new = 1")
    laptop.route(laptop.url, lambda route: route.fulfill(response=slow_html))
    laptop.reload()
    expect_code(laptop, "new = 1")


def test_an_edit_made_offline_outlives_a_reload_and_is_sent_later(laptop, phone):
    laptop.route(SAVING, lambda route: route.abort())
    write(laptop, "offline = 1")
    expect(state(laptop)).to_have_text("Offline: kept on this device")
    laptop.reload()
    expect_code(laptop, "offline = 1")

    laptop.unroute(SAVING)
    laptop.evaluate("dispatchEvent(new Event('online'))")
    expect(state(laptop)).to_have_text("Saved")
    phone.reload()
    expect_code(phone, "offline = 1")
    assert laptop.evaluate("localStorage.length") == 0


def test_an_old_unsent_edit_does_not_replace_a_newer_draft(laptop, phone, small_site):
    laptop.context.route(SAVING, lambda route: route.abort())
    write(laptop, "old = 1")
    expect(state(laptop)).to_contain_text("Offline")
    laptop.goto("about:blank")
    save(phone, "new = 1")

    laptop.context.unroute(SAVING)
    open_exercise(laptop, small_site).get_by_text("Show the other version").click()
    expect(laptop.locator(".conflict pre")).to_have_text("old = 1")
    expect_code(laptop, "new = 1")
    press(laptop, "Keep this one")
    expect(laptop.locator(".conflict")).to_have_count(0)


def test_edits_that_the_first_release_left_in_the_browser_are_saved(laptop, small_site):
    laptop.evaluate(
        """() => {
          const { id } = JSON.parse(document.getElementById("drawn-for").textContent);
          for (const [writer, ago] of [["aa", 9000], ["bb", 5000]]) {
            const edit = { source: `${writer} = 1`, version: 0, writer, at: Date.now() - ago };
            localStorage.setItem(`etude:draft:[${id},"mean",""]:${writer}`, JSON.stringify(edit));
          }
        }"""
    )
    laptop.reload()
    laptop.get_by_text("Show the other version").click()
    expect(laptop.locator(".conflict pre")).to_have_text("aa = 1")
    expect_code(laptop, "bb = 1")
    assert saved_source(laptop, small_site) == "bb = 1"


def test_code_that_was_reset_before_it_was_saved_can_be_had_back(laptop):
    laptop.route("**/api/ui/drafts**", lambda route: route.abort())
    write(laptop, "mine = 1")
    press(laptop, "Reset")
    expect_code(laptop, STARTER)
    press(laptop, "Undo reset")
    expect_code(laptop, "mine = 1")
    press(laptop, "Reset")
    laptop.unroute("**/api/ui/drafts**")
    laptop.reload()
    expect_code(laptop, STARTER)
    restore(laptop, "mine = 1")


def test_a_draft_that_a_past_submission_replaced_can_be_had_back(laptop):
    submit(laptop, "submitted = 1")
    expect(headline(laptop)).to_be_visible()
    write(laptop, "draft = 2")
    laptop.get_by_text("Past submissions (1)").click()
    press(laptop, "Open submission 1")
    press(laptop, "Put this code in the editor")
    laptop.reload()
    expect_code(laptop, "submitted = 1")
    restore(laptop, "draft = 2")


def test_replaced_text_that_is_too_large_for_the_history_does_not_stay_in_the_browser(laptop):
    write(laptop, "# padding padding padding\n" * 9000)
    expect(state(laptop)).to_contain_text("200 kB")
    save(laptop, "short = 1")
    laptop.wait_for_function("() => localStorage.length === 0")
