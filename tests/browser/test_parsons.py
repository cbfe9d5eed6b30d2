"""Solves Parsons problems by keyboard, mouse and touch. The tests share one page."""

import pytest
from playwright.sync_api import expect

from tests.support.courses import LESSON, write
from tests.support.samples.parsons import COUNTDOWN, TOTAL
from tests.support.servers import eventually, serving

CELL = "```python\nimport builtins\nhasattr(builtins, 'n')\n```\n"
LEAKY = COUNTDOWN.replace("n = 2", "n = 2\nimport builtins; builtins.n = 1  # distractor")
STEP = 20


@pytest.fixture(scope="module")
def shared_page(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("parsons")
    lessons = {
        LESSON: f"# Sums\n## Loops\n{TOTAL}{LEAKY}{CELL}",
        "lessons/ml/04-none.md": "# None\n",
    }
    with serving(folder / "data", write(folder / "course", lessons)) as server:
        context = browser.new_context(
            base_url=server.url, viewport={"width": 360, "height": 800}, has_touch=True
        )
        errors = []
        context.on("weberror", lambda failure: errors.append(failure.error.stack))
        context.on("console", lambda x: "Security Policy" in x.text and errors.append(x.text))
        page = context.new_page()
        page.goto("/learn/ml/3")
        yield page
        context.close()
    assert not errors


class Problem:
    def __init__(self, page, index):
        self.page, self.root = page, page.locator(".parsons").nth(index)
        self.result = self.root.locator(".parsons-result")
        self.badge = self.root.get_by_text("Solved")
        expect(self.root.locator(".draft-tools")).to_be_attached()

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def line(self, text):
        return self.root.locator(f"li[data-text='{text}'] button")

    def clear(self):
        if self.button("Reset").is_visible():
            self.button("Reset").click()
        return self

    def program(self):
        """Returns the program as it is drawn, with a space for each indent."""
        return self.root.locator(".parsons-program li").evaluate_all(
            """(lines, step) => lines.map((line) =>
                " ".repeat((line.firstChild.offsetLeft - line.offsetLeft) / step)
                + line.innerText.trim())""",
            STEP,
        )

    def build(self, *lines):
        for text in lines:
            self.line(text.strip()).click()
        for text in lines:
            for _ in range(len(text) - len(text.lstrip())):
                self.line(text.strip()).press("ArrowRight")

    def check(self, expected):
        self.button("Check program").click()
        expect(self.result).to_contain_text(expected)

    def path(self, text, depth, over=".parsons-target > p"):
        """Returns the points of a drag from a line's grip to the top of `over`."""
        self.root.locator(".parsons-spare").evaluate(
            "x => scrollBy({top: x.getBoundingClientRect().top - 100, behavior: 'instant'})"
        )
        start, end = self.line(text).bounding_box(), self.root.locator(over).first.bounding_box()
        left = self.root.locator(".parsons-program").bounding_box()["x"]
        x, y = left + 15 + depth * STEP, end["y"] + 5
        return [(start["x"] + 15, start["y"] + 15), (x, y + 20), (x, y)]


@pytest.fixture
def total(shared_page):
    return Problem(shared_page, 0).clear()


@pytest.fixture
def countdown(shared_page):
    return Problem(shared_page, 1).clear()


def test_keys_alone_build_a_program_and_each_move_is_announced(total, assert_accessible):
    keys, said = total.page.keyboard, total.page.locator("#announcer")
    for text in ["def total(xs):", "result = 0", "result = 1", "result += x", "for x in xs:"]:
        total.line(text).press("Enter")
    expect(total.line("return result")).to_be_focused()
    keys.press("Space")
    for key in ["Shift+Tab"] * 4 + ["ArrowRight", "Tab", "Delete"]:
        keys.press(key)
    expect(said).to_have_text("Removed result = 1")
    for key in ["ArrowDown", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"]:
        keys.press(key)
    expect(said).to_have_text("Line 4 of 5, indent 2: result += x")
    for key in ["Tab", "ArrowRight"]:
        keys.press(key)
    total.check("IndentationError")
    expect(total.root.locator(".has-error")).to_have_text("return result")
    assert_accessible(total.page)
    total.line("for x in xs:").press("ArrowRight")
    expect(total.root.locator(".has-error")).to_have_count(0)
    total.check("Right.")
    expect(total.badge).to_be_visible()


def test_a_mouse_drags_lines_in_between_sideways_and_out(total):
    def drag(points, last_key=None):
        mouse = total.page.mouse
        mouse.move(*points[0])
        mouse.down()
        for point in points[1:]:
            mouse.move(*point)
        if last_key:
            total.page.keyboard.press(last_key)
        mouse.up()

    drag(total.path("return result", 3))
    drag(total.path("def total(xs):", 0, ".parsons-program li"))
    drag(total.path("result = 1", 1, ".parsons-program li:last-child"))
    drag(total.path("result = 0", 1))
    drag(total.path("return result", 1, ".parsons-program li:last-child"))
    drag(total.path("result = 0", 0, ".parsons-spare"))
    drag(total.path("result += x", 0), last_key="Escape")
    assert total.program() == ["def total(xs):", " result = 1", " return result"]
    total.check("fails a test")
    expect(total.result.locator("dd")).to_have_text(["total([3, 4])", "7", "1"])


def test_a_finger_taps_and_drags_and_another_right_order_passes(countdown):
    touch = countdown.page.context.new_cdp_session(countdown.page)
    countdown.line('mark = "<b>"').tap()
    countdown.line("n = 2").tap()
    countdown.line("while n:").tap()
    countdown.line("print(mark)").tap()
    countdown.button("Indent more").tap()
    start, *rest = countdown.path("n -= 1", 1, ".parsons-program li:last-child")
    for kind, (x, y) in [("touchStart", start), *(("touchMove", point) for point in rest)]:
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(countdown.root.locator(".parsons-program li")).to_have_count(5)
    assert countdown.program() == ['mark = "<b>"', "n = 2", "while n:", " n -= 1", " print(mark)"]
    countdown.check("Right.")
    assert countdown.page.evaluate("document.documentElement.scrollWidth") == 360


def test_an_endless_loop_stops_and_the_cells_are_not_disturbed(countdown):
    countdown.build("import builtins; builtins.n = 1", "n = 2", "while n:", ' mark = "<b>"')
    countdown.check("Running")
    cell = countdown.page.locator(".cell")
    cell.get_by_role("button", name="Run", exact=True).click()
    expect(cell.locator(".output")).to_have_text("False")
    expect(countdown.result).to_contain_text("still running after 5 seconds")
    countdown.check("Running")
    countdown.button("Stop").click()
    expect(countdown.result).to_have_text("Stopped.")
    countdown.line("while n:").press("Delete")
    countdown.line('mark = "<b>"').press("ArrowLeft")
    countdown.check("prints something else")


def test_work_done_offline_is_saved_later_and_reset_does_not_unsolve(shared_page):
    page, context = shared_page, shared_page.context
    context.clear_cookies()
    page.reload()
    total = Problem(page, 0)
    lines = ["def total(xs):", " result = 0", " for x in xs:", "  result += x", " return result"]
    expect(total.badge).to_be_hidden()
    total.build(*lines[:1])
    total.check("IndentationError")
    context.set_offline(True)
    total.build(*lines[1:])
    total.check("Right.")
    expect(total.root).to_contain_text("Offline: kept on this device")
    context.set_offline(False)
    page.reload()
    eventually(lambda: len(page.request.get("/api/ui/drafts?page=ml/3").json()["drafts"]) == 2)
    page.evaluate("localStorage.clear()")
    page.reload()
    assert Problem(page, 0).program() == lines
    assert total.clear().program() == []
    expect(total.badge).to_be_visible()
    total.button("Undo reset").click()
    assert total.program() == lines


def test_a_page_without_a_problem_does_not_load_the_script(shared_page, total):
    scripts = "performance.getEntriesByType('resource').map((x) => x.name).join()"
    assert "/parsons-" in shared_page.evaluate(scripts)
    other = shared_page.context.new_page()
    other.goto("/learn/ml/4")
    assert "/parsons-" not in other.evaluate(scripts)
