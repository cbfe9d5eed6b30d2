"""What a cell shows is what the code on screen gives, or it is marked out of date."""

import pytest
from playwright.sync_api import expect

from tests.browser.cells.cell_page import cells, cells_at, lesson, lesson_urls, url
from tests.browser.conftest import PLAIN_HOST

__all__ = ["cells", "lesson_urls", "url"]


@lesson(("print('top')", "top"), ("x = 1\nx", "1"), ("sum([x, 1])", "2"))
def test_an_edit_a_reload_and_a_reset_never_leave_a_false_output(page, url, assert_accessible):
    top, edited, below = cells_at(page, url)
    edited.write("x = 5\nsum = max\nx")
    expect(edited.out_of_date).to_contain_text("This cell has changed.")
    expect(below.out_of_date).to_contain_text("Cell 2 has changed.")
    expect(top.out_of_date).to_be_hidden()
    assert_accessible(page)
    assert edited.run() == "5"
    expect(edited.out_of_date).to_be_hidden()
    expect(edited.root).to_contain_text("Saved")

    for reader in (page.context.new_page(), page):
        if reader is not page:
            reader.route("**/static/lesson-*.js", lambda route: route.abort())
        top, edited, below = cells_at(reader, url)
        expect(edited.output).to_be_empty()
        expect(below.out_of_date).to_be_visible()
    below.button("Update").press("Enter")
    assert below.finish() == "5"
    expect(below.out_of_date).to_be_hidden()
    expect(below.button("Run")).to_be_focused()

    edited.button("Reset").press("Enter")
    expect(edited.button("Undo reset")).to_be_focused()
    expect(below.out_of_date).to_be_visible()
    assert below.run() == "2"
    expect(edited.output).to_have_text("1")


@lesson("total = 1", "double = total * 2", "totals = 0\ndouble + total", "import numpy\ntotal")
def test_a_syntax_error_above_is_named_as_the_cause(cells):
    broken, _, in_browser, on_server = cells
    broken.write("total = (1")
    for cell in (in_browser, on_server):
        text = cell.run()
        assert "This cell needs Cell 1, which failed" in text
        assert "spelling" not in text and "Did you mean" not in text
    expect(broken.output).to_contain_text("SyntaxError")


@pytest.mark.parametrize("host", ["127.0.0.1", PLAIN_HOST])
@lesson("kept = 7", "n = 0\nwhile True: n += 1", "n", "kept")
def test_an_endless_loop_above_does_not_hold_up_a_cell_that_does_not_need_it(page, url, host):
    _, endless, dependent, last = cells_at(page, url.replace("127.0.0.1", host))
    assert last.run() == "7"
    expect(endless.output).to_contain_text("Cell 4 does not need it")
    expect(dependent.output).to_be_empty()
    endless.write("n = 3")
    assert dependent.run() == "3"


@lesson(
    "k = slider('k', 1, 9, value=2)",
    ("k * 10", "20"),
    ("'other'", "'other'"),
    "import random\ndraw = random.random()\ndraw",
    "draw",
    "import numpy\ndraw",
)
def test_a_slider_or_a_new_random_draw_marks_only_the_cells_that_use_it(cells):
    sliding, using, other, drawing, in_browser, on_server = cells
    sliding.run()
    sliding.slider("k").press("ArrowRight")
    expect(using.out_of_date).to_contain_text("Cell 1 has changed.")
    expect(other.out_of_date).to_be_hidden()
    assert using.run() == "30"
    expect(sliding.out_of_date).to_be_hidden()

    first = drawing.run()
    assert in_browser.run() == on_server.run() == first
    second = drawing.run()
    assert second != first
    expect(in_browser.out_of_date).to_be_visible()
    assert on_server.run() == in_browser.run() == second


@lesson(
    "import os\nrun_id = os.urandom(8)\nitems = []",
    "items.append(1)\nrun_id, items",
    "while True: pass",
)
def test_a_cell_runs_again_without_the_cells_above_until_python_is_restarted(page, cells):
    _, appending, endless = cells
    before = appending.run()
    assert before.endswith(", [1])") and appending.run() == before
    endless.start()
    expect(endless.status).to_have_text("Running…")
    page.get_by_role("button", name="Restart Python").click()
    expect(page.locator(".restart-python")).to_contain_text("Python has been restarted.")
    assert "Stopped" in endless.finish()
    after = appending.run()
    assert after.endswith(", [1])") and after != before


@lesson(
    "with open('/log.txt', 'a') as log:\n    log.write('a')\nopen('/log.txt').read()",
    "import js\nitems = js.Array.new()",
    "count = items.push(1)\nitems = js.Array.of(1, 2)\ncount",
)
def test_files_and_javascript_objects_are_undone_too(cells):
    writing, _, pushing = cells
    assert writing.run() == writing.run() == "'a'"
    writing.write("")
    assert pushing.run() == pushing.run() == "1"


@lesson(("print('wide ' * 40)", "wide " * 40), ("'narrow'", "'narrow'"))
def test_output_that_is_too_wide_for_a_phone_is_shaded_at_its_edge(new_page, url):
    page = new_page(python=False, viewport={"width": 360, "height": 700})

    def edge(cell):
        box = cell.output.bounding_box()
        clip = {"x": box["x"] + box["width"] - 6, "y": box["y"] + 3, "width": 4, "height": 4}
        return page.screenshot(clip=clip)

    wide, narrow = cells_at(page, url)
    assert edge(wide) != edge(narrow)
    wide.output.locator("pre").evaluate("(pre) => pre.scrollTo(pre.scrollWidth, 0)")
    assert edge(wide) == edge(narrow)


@lesson(*[(f"x = {n}\nx", str(n)) for n in range(101)])
def test_a_very_long_lesson_mounts_the_editors_that_are_in_view_or_edited(page, url):
    [first, *_, edited, last] = cells_at(page, url)
    expect(first.editor).to_be_visible()
    assert edited.editor.count() == 0
    edited.root.scroll_into_view_if_needed()
    edited.write("x = 'edited'")
    expect(last.out_of_date).to_contain_text("Cell 100 has changed.")
    expect(edited.root).to_contain_text("Saved")
    [first, *_, edited, last] = cells_at(page.context.new_page(), url)
    expect(edited.editor).to_have_text("x = 'edited'")
    expect(first.out_of_date).to_be_hidden()
