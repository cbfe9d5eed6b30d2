"""Helpers that act on an exercise page as a learner would, and read what it shows."""

from playwright.sync_api import expect

PASTE = """(box, text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
}"""


def editor(page):
    return page.get_by_role("textbox", name="Your code")


def open_exercise(page, site, slug="mean"):
    page.goto(f"{site.url}/exercises/{slug}")
    editor(page).wait_for()
    return page


def write(page, code, box=None):
    """Replaces all the text in the editor by pasting `code`."""
    box = box or editor(page)
    box.press("ControlOrMeta+a")
    box.evaluate(PASTE, code)


def expect_code(page, code):
    lines = editor(page).locator(".cm-line")
    expect(lines).to_have_text(code.split("\n"))
    assert lines.all_text_contents() == code.split("\n")  # to_have_text ignores spaces.


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def headline(page):
    return page.locator("#results .headline")


def submit(page, code):
    write(page, code)
    press(page, "Submit")


def come_back_to(page):
    page.evaluate("dispatchEvent(new Event('focus'))")
