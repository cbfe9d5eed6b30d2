from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PLAIN_HOST
from tests.browser.exercises.workbench import (
    editor,
    expect_code,
    headline,
    open_exercise,
    press,
    submit,
    write,
)

RIGHT = "def mean(numbers):\n    return sum(numbers) / len(numbers)"
UNDIVIDED = "def mean(xs):\n    print('<b>seen</b>')\n    return sum(xs)"
CRASHING = "def mean(xs):\n    total = sum(xs)\n    return totl / len(xs)"


@pytest.fixture
def page(quick_page):
    return quick_page


def record_posts(page):
    urls = []
    page.on("request", lambda sent: sent.method == "POST" and urls.append(sent.url))
    return urls


def listing(page, caption):
    return page.locator(".listing", has=page.get_by_text(caption, exact=True)).locator("pre").first


def test_examples_run_in_the_browser_where_they_can_on_plain_http(
    new_page, small_site, assert_accessible
):
    page = new_page()
    posts = record_posts(page)
    page.goto(f"http://{PLAIN_HOST}:{small_site.port}/exercises/mean")
    assert not page.evaluate("isSecureContext")

    write(page, CRASHING)
    editor(page).press("Shift+Enter")
    expect(page.locator("#results")).to_contain_text("NameError")
    expect(page.locator("#code .error-line")).to_have_text("return totl / len(xs)")
    expect(page.locator("#announcer")).to_contain_text("NameError")
    assert_accessible(page)

    write(page, "def mean(xs):\n    while True: pass")
    press(page, "Run examples")
    expect(page.locator("#results")).to_contain_text("Running example 1")
    press(page, "Stop")
    expect(page.locator("#results")).to_have_text("Stopped.")

    write(page, RIGHT)
    press(page, "Run examples")
    expect(headline(page)).to_contain_text("Now submit your code")
    assert [url for url in posts if "/drafts" not in url] == []

    write(page, f"import sklearn\n{RIGHT}")
    with page.expect_request(lambda sent: sent.method == "POST" and sent.url.endswith("/examples")):
        press(page, "Run examples")
    expect(headline(page)).to_contain_text("Could not run")

    write(page, RIGHT)
    press(page, "Submit")
    expect(headline(page)).to_contain_text("Solved")


def test_examples_that_only_a_check_can_judge_run_on_the_server(page, small_site):
    posts = record_posts(page)
    open_exercise(page, small_site, "total")
    write(page, "def total(xs):\n    return sum(xs) + 0.25")
    press(page, "Run examples")
    expect(headline(page)).to_contain_text("Now submit your code")
    assert posts == [f"{small_site.url}/api/ui/exercises/total/examples"]
    page.reload()
    expect(page.locator("#history")).to_be_hidden()


def test_examples_run_on_the_server_when_the_browser_has_no_python(page, small_site):
    write(open_exercise(page, small_site), UNDIVIDED)
    press(page, "Run examples")
    expect(listing(page, "Printed")).to_have_text("<b>seen</b>")


def test_a_failing_case_is_shown_diagnosed_run_and_stepped(new_page, small_site, assert_accessible):
    page = open_exercise(new_page(), small_site)
    submit(page, UNDIVIDED)
    expect(headline(page)).to_contain_text("0 of 1 check passed")
    expect(page.locator(".diagnosis")).to_contain_text("You forgot to divide by len(xs).")
    expect(listing(page, "Printed")).to_have_text("<b>seen</b>")
    expect(listing(page, "Returned").locator("mark")).to_be_visible()
    returned = listing(page, "Returned").inner_text()
    assert returned != listing(page, "Expected").inner_text()

    press(page, "Run this case")
    expect(page.locator("#call .cm-content")).to_have_text(
        listing(page, "A case that fails too").inner_text()
    )
    expect(page.locator("#call-output")).to_contain_text(returned)
    press(page, "Step through this case")
    expect(page.locator("#call-steps")).to_contain_text("return sum(xs)")
    assert_accessible(page)


def test_of_several_failing_cases_the_shortest_is_open(page, site):
    open_exercise(page, site, "which-bird-is-singing")
    submit(page, "def classify_song(song, recordings, species, k):\n    return 'dodo'")
    calls = page.locator(".checks details .check-body > .listing:first-of-type pre")
    expect(calls.nth(1)).to_be_attached()
    shortest = min(calls.all_text_contents(), key=len)
    assert calls.filter(visible=True).all_text_contents() == [shortest]


def test_a_pass_opens_the_model_solution_and_says_what_is_next(page, small_site, assert_accessible):
    open_exercise(page, small_site)
    assert "len(xs)" not in page.locator("html").text_content()
    submit(page, "def mean(xs)\n    return 1")
    expect(headline(page)).to_contain_text("does not count as an attempt")
    expect(page.locator("#code .error-line")).to_have_text("def mean(xs)")

    submit(page, RIGHT)
    expect(page.locator("#announcer")).to_contain_text("Solved. 1 of 1 check passed")
    expect(page.locator("#solution pre")).to_contain_text("sum(xs) / len(xs)")
    model, own = page.locator("#solution pre").bounding_box(), editor(page).bounding_box()
    assert model["x"] + model["width"] < own["x"]
    assert own["y"] < model["y"] < own["y"] + own["height"]
    assert model["width"] >= own["width"]

    page.get_by_text("Past submissions (2)").click()
    press(page, "Open submission 1")
    press(page, "Put this code in the editor")
    expect_code(page, "def mean(xs)\n    return 1")
    assert_accessible(page)
    press(page, "Put your draft back")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    assert Path(download.value.path()).read_text() == RIGHT

    page.get_by_role("link", name="Next exercise").click()
    expect(page.locator("h1")).to_have_text("The total")


def test_hints_open_one_at_a_time_and_stay_open(page, small_site):
    open_exercise(page, small_site)
    expect(page.get_by_text("Hint 2 of 2")).to_be_hidden()
    with page.expect_response("**/hints"):
        page.get_by_text("Hint 1 of 2").click()
    expect(page.get_by_text("Hint 2 of 2")).to_be_visible()
    page.reload()
    expect(page.get_by_text("Look at each number.")).to_be_visible()
    expect(page.get_by_text("Python has a function for it.")).to_be_hidden()
