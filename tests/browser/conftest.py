import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from app.authoring.samples import EXERCISES
from grader.process.client import GradingProcess
from tests.support.chromium import ADVICE, find_chromium
from tests.support.courses import write
from tests.support.servers import serving
from tests.support.small_course import write_course

ROOT = Path(__file__).parents[2]
AXE = ROOT / "node_modules/axe-core/axe.min.js"
TIMEOUT_MS = 60_000

# Reaches this machine by a name that browsers do not trust, as on a classroom's network.
PLAIN_HOST = "classroom.test"

KNOWN_MISTAKE = '''\
"""You forgot to divide by `len(xs)`."""


def mean(xs):
    return sum(xs)
'''

SCORED_CHECK = """\
from grader import at_most, check


@check("Comes close", expect=at_most(0.5))
def close(code, rng):
    xs = [rng.randint(1, 99) for _ in range(5)]
    return abs(code.total(xs) - sum(xs))
"""

# A Playwright route would do this too, but it turns off the cache and delays every other request.
FAIL_PYTHON_DOWNLOADS = """{
  const realFetch = fetch;
  window.fetch = (url, options) =>
    String(url).includes("/rt/") ? Promise.reject(new TypeError()) : realFetch(url, options);
}"""

expect.set_options(timeout=TIMEOUT_MS)


@pytest.fixture(scope="session")
def assets():
    subprocess.run(["make", "--silent", "static/dist/manifest.json"], cwd=ROOT, check=True)


@pytest.fixture(scope="session")
def site(assets, server):
    """A real server on the bundled course."""
    return server


@pytest.fixture(scope="session")
def small_site(assets, tmp_path_factory):
    """A real server on the small course.

    `mean` has a known mistake, `total` is judged by score, and `files` has several files.
    """
    folder = tmp_path_factory.mktemp("small-site")
    course = write_course(folder / "course")
    (course / "exercises/mean/mistakes").mkdir()
    (course / "exercises/mean/mistakes/sum.py").write_text(KNOWN_MISTAKE)
    (course / "exercises/total/check.py").write_text(SCORED_CHECK)
    write(course / "exercises/files", EXERCISES["files"])
    with serving(folder / "data", course, {"ETUDE_ALLOWED_HOSTS": PLAIN_HOST}) as server:
        yield server


@pytest.fixture(scope="module")
def grading():
    """The server's Python, to compare the browser's with."""
    with GradingProcess() as process:
        yield process


# Not for the session: Playwright holds the thread's event loop, which other tests need.
@pytest.fixture(scope="package")
def browser(assets):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=find_chromium(playwright) or pytest.fail(ADVICE),
            args=[
                f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1",
                "--no-proxy-server",
                # Emulating a GPU costs more time than it saves.
                "--disable-gpu",
                "--disable-software-rasterizer",
                # Pages are closed before optimised WebAssembly would repay its compilation.
                "--js-flags=--liftoff-only",
            ],
        )


@pytest.fixture
def new_page(browser):
    """Opens a page as a new learner. An uncaught error or a CSP violation fails the test."""
    contexts, errors = [], []

    def note_policy_violation(message):
        url, line = message.location["url"], message.location["lineNumber"]
        # Typing over coloured text, Chromium itself tries a style that no file of ours asked for.
        by_typing = "inline style" in message.text and line == 0 and not url.endswith(".js")
        if "Content Security Policy" in message.text and not by_typing:
            errors.append(message.text)

    def open_page(python=True, **options):
        context = browser.new_context(**options)
        context.set_default_timeout(TIMEOUT_MS)
        context.on("weberror", lambda failure: errors.append(failure.error.stack))
        context.on("console", note_policy_violation)
        if not python:
            context.add_init_script(FAIL_PYTHON_DOWNLOADS)
        contexts.append(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def quick_page(new_page):
    """A page on which Python cannot load, which spares a test that runs no code the wait."""
    return new_page(python=False)


@pytest.fixture(scope="session")
def assert_accessible():
    """Fails if axe-core finds a violation on the page as it stands, in light or in dark."""
    axe = AXE.read_text(encoding="utf-8")

    def violations(page, scheme, options):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        found = page.evaluate("async (options) => (await axe.run(options)).violations", options)
        return [
            f"{scheme}: {rule['id']} at {node['target']}: {node['failureSummary']}"
            for rule in found
            for node in rule["nodes"]
        ]

    def check(page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(axe)
        everything = {"resultTypes": ["violations"], "preload": False}
        # Only the colours differ in the dark.
        colours = {**everything, "runOnly": ["color-contrast", "link-in-text-block"]}
        found = violations(page, "dark", colours) + violations(page, "light", everything)
        assert not found, "\n".join(found)

    return check
