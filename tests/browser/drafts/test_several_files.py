"""Each file of an exercise has its own draft, history and conflicts."""

import pytest
from playwright.sync_api import expect

from tests.browser.drafts.steps import SAVING, restore_version
from tests.browser.exercises.workbench import come_back_to, headline, press, write

SUBMITTING = "**/submissions?wait=*"


@pytest.fixture
def laptop(quick_page, small_site):
    quick_page.goto(f"{small_site.url}/exercises/files")
    return quick_page


def tab(page, path):
    return page.get_by_role("tab", name=path)


def open_editor(page):
    return page.get_by_role("tabpanel").get_by_role("textbox")


def upload(page, **files):
    """Uploads these modules, and waits until their drafts are saved."""
    chosen = [{"name": f"{x}.py", "mimeType": "", "buffer": files[x].encode()} for x in files]
    with page.expect_response(SAVING):
        page.locator("#upload-files").set_input_files(chosen)
    page.wait_for_function("() => localStorage.length === 0")


def test_another_devices_new_file_gets_a_tab_and_a_conflict_marks_its_tab(
    laptop, new_page, assert_accessible
):
    phone = new_page(python=False, storage_state={"cookies": laptop.context.cookies()})
    phone.goto(laptop.url)
    upload(laptop, averages="laptop = 1")
    upload(phone, averages="import extra", extra="extra = 1")

    come_back_to(laptop)
    expect(tab(laptop, "averages.py")).to_contain_text("two versions")
    tab(laptop, "extra.py").click()
    expect(open_editor(laptop)).to_have_text("extra = 1")
    press(laptop, "Reset")
    expect(laptop.locator("#removed-files")).to_be_visible()
    assert_accessible(laptop)
    tab(laptop, "averages.py").click()
    press(laptop, "Use the other")
    expect(open_editor(laptop)).to_have_text("laptop = 1")
    expect(tab(laptop, "averages.py")).to_have_text("averages.py")


def test_files_that_were_replaced_or_removed_can_be_had_back_after_a_reload(laptop):
    press(laptop, "Submit")
    expect(headline(laptop)).to_be_visible()
    write(laptop, "typed = 1", open_editor(laptop))
    upload(laptop, report="import extra", extra="extra = 1")
    laptop.get_by_text("Past submissions (1)").click()
    press(laptop, "Open submission 1")
    press(laptop, "Put this code in the editor")
    laptop.reload()

    tab(laptop, "report.py").click()
    expect(tab(laptop, "extra.py")).to_have_count(0)
    press(laptop, "History")
    restore_version(laptop, "typed = 1")
    expect(open_editor(laptop)).to_have_text("typed = 1")
    laptop.get_by_text("Removed files (1)").click()
    press(laptop, "Open the history of extra.py")
    restore_version(laptop, "extra = 1")
    expect(open_editor(laptop)).to_have_text("extra = 1")
    expect(laptop.locator("#removed-files")).to_be_hidden()


def test_a_lost_reply_is_one_submission_even_if_a_reload_reorders_the_tabs(laptop):
    upload(laptop, report="import zebra", zebra="z = 1")
    upload(laptop, report="import aardvark, zebra", aardvark="a = 1")
    laptop.route(SUBMITTING, lambda route: (route.fetch(), route.abort()), times=1)
    press(laptop, "Submit")
    expect(laptop.locator("#submission-status")).to_contain_text("will not be counted twice")
    laptop.reload()
    with laptop.expect_response(SUBMITTING):
        press(laptop, "Submit")
    listed = laptop.request.get(
        laptop.url.replace("/exercises", "/api/ui/exercises") + "/submissions"
    )
    assert len(listed.json()["submissions"]) == 1
