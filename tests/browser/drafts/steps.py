"""Helpers that save a draft in a browser, and read its state."""

from playwright.sync_api import expect

from tests.browser.exercises.workbench import write

STARTER = "def mean(xs):\n    ...\n"
SAVING = "**/api/ui/drafts"


def state(page):
    return page.locator(".draft-tools > span")


def save(page, code):
    with page.expect_response(SAVING):
        write(page, code)
    expect(state(page)).to_have_text("Saved")


def saved_source(page, site):
    """Returns the draft that the server has for the browser's current user."""
    drafts = page.request.get(f"{site.url}/api/ui/drafts?page=mean").json()["drafts"]
    return drafts[""]["source"] if drafts else None


def restore_version(page, code):
    """Restores a version from the History that is open."""
    version = page.locator(".draft-history:visible details").filter(has_text=code)
    version.evaluate("details => details.open = true")
    version.get_by_role("button", name="Restore").click()
