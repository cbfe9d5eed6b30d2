import gzip
import re

import pytest
from playwright.sync_api import expect

from tests.browser.exercises.workbench import come_back_to, headline, open_exercise, submit
from tests.support.small_course import SOLUTIONS

LESSON = "/learn/ml/3"
EXERCISE = "/exercises/which-bird-is-singing"
PHONE = {"width": 360, "height": 740}
LAYOUT_SHIFT = """() => new Promise((resolve) => {
  const observer = new PerformanceObserver(() => {});
  observer.observe({ type: "layout-shift", buffered: true });
  resolve(observer.takeRecords().reduce((sum, shift) => sum + shift.value, 0));
})"""
LEVELS_TOUCHED = """(lines) => lines.map((line) => {
  const points = Array.from({ length: 101 }, (_, i) =>
    line.getPointAtLength((line.getTotalLength() * i) / 100).matrixTransform(line.getScreenCTM()));
  return [...document.querySelectorAll(".course-map circle")].filter((circle) => {
    const { x, y, width } = circle.getBoundingClientRect();
    return points.some((at) => Math.hypot(at.x - x - width / 2, at.y - y - width / 2) < width / 2);
  }).length;
})"""


@pytest.fixture
def page(quick_page):
    return quick_page


def open_settled(page, url):
    """Opens the page, and waits until its maths and editors are ready."""
    page.goto(url)
    if page.locator("#drafts").count():
        expect(page.locator("html.typeset")).to_be_attached()
        expect(page.locator(".cell-code:not(.editor), #code > pre")).to_have_count(0)


@pytest.mark.parametrize(
    "path", ["/", LESSON, EXERCISE, "/progress", "/search", "/search?q=tie", "/learn/ml/99"]
)
def test_each_page_is_accessible_and_fits_a_phone(new_page, site, assert_accessible, path):
    page = new_page(python=False, viewport=PHONE)
    open_settled(page, site.url + path)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert_accessible(page)


@pytest.mark.parametrize("path", [LESSON, EXERCISE])
def test_a_page_loads_little_script_from_its_own_host_and_does_not_jump(page, site, path):
    responses = []
    page.on("response", lambda response: responses.append(response))
    open_settled(page, site.url + path)
    assert all(response.url.startswith(site.url) for response in responses)
    scripts = {x.url: x.body() for x in responses if x.url.endswith(".js")}
    assert 100_000 < sum(len(gzip.compress(body)) for body in scripts.values()) <= 250_000
    assert page.evaluate(LAYOUT_SHIFT) < 0.02


def test_no_line_of_the_map_runs_through_a_level_that_it_does_not_join(page, site):
    page.goto(site.url)
    for width in (1280, PHONE["width"]):
        page.set_viewport_size({"width": width, "height": 740})
        assert page.locator(".course-map .link").evaluate_all(LEVELS_TOUCHED) == [2, 2]


def test_a_statements_example_wraps_and_has_a_margin_below_it(page, site):
    page.set_viewport_size(PHONE)
    open_settled(page, site.url + EXERCISE)
    example = page.locator(".statement .prose > pre").first
    example.evaluate("(pre) => pre.append('# and a long answer '.repeat(9))")
    assert example.evaluate("(pre) => pre.scrollWidth === pre.clientWidth")
    expect(example).not_to_have_css("margin-bottom", "0px")


def test_a_search_typesets_the_maths_that_it_quotes(page, small_site):
    page.goto(f"{small_site.url}/search?q=balance")
    expect(page.locator(".search-results .katex")).to_be_visible()
    expect(page.locator(".search-results mark")).to_have_text("balance")


@pytest.mark.parametrize("query", ["softmax", "KNeighborsRegressor"])
def test_a_search_result_opens_at_its_match_and_back_returns_to_the_results(page, site, query):
    page.goto(f"{site.url}/search?q={query}")
    page.locator(".search-results a").first.click()
    expect(page.locator(".cell-code:not(.editor)")).to_have_count(0)
    expect(page.locator(".search-match").get_by_text(query).first).to_be_in_viewport()
    assert "find=" not in page.url
    page.go_back()
    expect(page.get_by_role("searchbox")).to_have_value(query)


def test_a_match_is_shown_in_an_exercise_s_pane_its_starter_and_a_closed_hint(page, site):
    page.set_viewport_size({"width": 1200, "height": 400})
    page.goto(site.url + EXERCISE)
    words = re.findall(r"\w+", page.locator(".statement .prose > p:visible").last.text_content())
    page.goto(f"{site.url}{EXERCISE}?find={'+'.join(words[:6])}")
    expect(page.locator(".statement .search-match")).to_be_in_viewport()

    page.set_viewport_size(PHONE)
    page.goto(f"{site.url}{EXERCISE}?find=def")
    expect(page.locator("#code.search-match")).to_be_in_viewport()

    def add_hints(route):
        hints = "<details><details><p>A wombat</p></details></details></main>"
        response = route.fetch()
        route.fulfill(response=response, body=response.text().replace("</main>", hints))

    page.route("**/*?find=wombat", add_hints)
    page.goto(f"{site.url}{EXERCISE}?find=wombat")
    expect(page.get_by_text("A wombat")).to_be_visible()


def test_the_outline_follows_the_reader_and_home_brings_them_back(page, site):
    open_settled(page, site.url + LESSON)
    with page.expect_response(lambda x: "feature-scaling" in (x.request.post_data or "")):
        page.locator("#feature-scaling").evaluate("(heading) => heading.scrollIntoView()")
    expect(page.locator(".outline [aria-current]")).to_have_text("Feature scaling")
    expect(page.locator(".outline [aria-current]")).to_be_in_viewport()

    page.get_by_role("link", name="Course", exact=True).click()
    page.get_by_role("link", name="Continue").click()
    expect(page.locator("#feature-scaling")).to_be_in_viewport()


def test_a_lesson_left_open_shows_what_was_solved_in_another_tab(page, small_site):
    open_settled(page, f"{small_site.url}/learn/demo/1")
    other = page.context.new_page()
    for slug in ("mean", "total"):
        submit(open_exercise(other, small_site, slug), SOLUTIONS[slug])
        expect(headline(other)).to_contain_text("Solved")
    come_back_to(page)
    expect(page.locator(".outline li", has_text="(done)")).to_have_text(["The middle (done)"])
    expect(page.locator(".outline")).to_contain_text("2 of 3 solved")


def test_a_tick_that_cannot_be_saved_is_undone(page, small_site):
    open_settled(page, f"{small_site.url}/learn/demo/1")
    page.route("**/ticks/*", lambda route: route.abort())
    page.get_by_label("I can find a mean.").click()
    expect(page.locator(".checklist [role=alert]")).to_contain_text("That tick was not saved.")
    expect(page.get_by_label("I can find a mean.")).not_to_be_checked()


def test_the_course_can_be_read_and_searched_without_javascript(new_page, small_site):
    page = new_page(java_script_enabled=False)
    page.goto(f"{small_site.url}/search")
    page.get_by_role("searchbox").fill("cafe")
    page.keyboard.press("Enter")
    expect(page.locator(".search-results mark")).to_have_text("café")
    page.get_by_role("link", name="The ends").click()
    for text in ("\\bar{x}", "sum(xs) / len(xs)", "3.0"):
        expect(page.get_by_text(text)).to_be_visible()
    expect(page.get_by_role("button")).to_have_count(0)

    page.get_by_role("link", name="The mean").first.click()
    expect(page.get_by_text("def mean(xs):")).to_be_visible()
    expect(page.get_by_text("Hint 2 of 2")).to_be_visible()


def test_a_printed_lesson_is_dark_on_white_and_has_no_controls(page, small_site):
    open_settled(page, f"{small_site.url}/learn/demo/1")
    page.emulate_media(media="print", color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(page.get_by_text("sum(xs) / len(xs)")).to_be_visible()
    for role in ("button", "navigation"):
        expect(page.get_by_role(role)).to_have_count(0)
