from playwright.sync_api import expect

from tests.browser.cells.cell_page import cells, lesson, lesson_urls, url

__all__ = ["cells", "lesson_urls", "url"]


def state(cell):
    """Return the current line, the variables and the output so far."""
    stepper = cell.root.locator(".stepper")
    rows = stepper.get_by_role("row").all_inner_texts()
    return (
        "".join(stepper.locator("[aria-current]").all_inner_texts()).strip(),
        dict(row.split("\t") for row in rows),
        stepper.locator(".stepper-output pre").inner_text(),
    )


@lesson(
    "def double(n):\n    return 2 * n",
    """
    total = 0
    for x in (3, 4):
        total += double(x)
        print("<b>", total)
    """,
)
def test_a_cell_is_stepped_forwards_and_backwards_by_keyboard(page, cells, assert_accessible):
    _, cell = cells
    cell.button("Step through").press("Enter")
    expect(cell.button("Next")).to_be_focused()
    seen = [state(cell)]
    while cell.button("Next").get_attribute("aria-disabled") == "false":
        page.keyboard.press("Enter")
        seen.append(state(cell))
    assert seen[0] == ("total = 0", {}, "")
    assert ("total += double(x)", {"total": "6", "x": "4"}, "<b> 6\n") in seen
    assert seen[-1] == ("", {"total": "14", "x": "4"}, "<b> 6\n<b> 14\n")
    expect(page.locator("#announcer")).to_contain_text("The code has finished.")

    for earlier in reversed(seen[2:-1]):
        page.keyboard.press("ArrowLeft")
        assert state(cell) == earlier
    assert_accessible(page)

    page.keyboard.press("Escape")
    expect(cell.button("Step through")).to_be_focused()
    expect(cell.editor).to_be_visible()


@lesson("def last(xs):\n    return xs[len(xs)]\n\nlast([1])", "print(", "while True:\n    pass")
def test_the_last_step_says_how_the_code_ended(cells):
    endings = ["IndexError", "SyntaxError", "The recording stops here"]
    for cell, ending in zip(cells, endings):
        cell.button("Step through").click()
        cell.slider("Step").press("End")
        expect(cell.root.locator(".stepper")).to_contain_text(ending)
    assert state(cells[0])[0] == "return xs[len(xs)]"
