"""A learner's main tasks in Firefox and WebKit, with shared memory and, on plain http, without."""

import time
from collections import Counter
from contextlib import suppress

import psutil
import pytest
from selenium.common import TimeoutException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.conftest import PLAIN_HOST
from tests.support import webdrivers
from tests.support.servers import eventually
from tests.support.small_course import SOLUTIONS

FIND = """
const [selector, text] = arguments;
const isShown = (x) => x.getClientRects().length && x.textContent.includes(text);
return [...document.querySelectorAll(selector)].find(isShown)"""


class Learner:
    def __init__(self, driver, origin):
        self.driver, self.origin = driver, origin

    def open(self, path):
        self.driver.get(self.origin + path)

    def see(self, selector, text=""):
        wait = WebDriverWait(self.driver, 60, poll_frequency=0.05)
        try:
            return wait.until(lambda x: x.execute_script(FIND, selector, text))
        except TimeoutException:
            shown = self.driver.execute_script("return document.body.innerText")
            pytest.fail(f"No {selector} has {text!r}. The page shows:\n{shown}")

    def press(self, label, within=""):
        button = self.see(f"{within} button:enabled", label)
        self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", button)
        button.click()

    def write(self, code, within=""):
        self.see(f"{within} .cm-content").click()
        keys = ActionChains(self.driver).key_down(Keys.CONTROL).send_keys("a").key_up(Keys.CONTROL)
        keys.send_keys(code.replace("\n", Keys.ENTER)).perform()

    def is_browser_idle(self):
        """True if no thread of the browser is running, or waiting to run, in most of ten samples.

        Without an interrupt buffer, WebKit leaves a terminated worker spinning on plain http.
        """
        processes = psutil.Process(self.driver.service.process.pid).children(recursive=True)
        with suppress(psutil.NoSuchProcess):
            threads = [psutil.Process(x.id) for each in processes for x in each.threads()]
            running = Counter()
            for _ in range(10):
                running.update(x.pid for x in threads if x.status() == psutil.STATUS_RUNNING)
                time.sleep(0.02)
            return max(running.values(), default=0) < 5


@pytest.fixture(
    scope="module", params=[webdrivers.firefox, webdrivers.webkit], ids=lambda x: x.__name__
)
def driver(request, small_site):
    with request.param(small_site) as started:
        started.set_window_size(1200, 850)
        yield started


@pytest.mark.parametrize("host", ["localhost", PLAIN_HOST])
def test_a_learner_reads_runs_stops_and_submits(driver, small_site, host):
    learner = Learner(driver, f"http://{host}:{small_site.port}")
    learner.open("/search?q=balance")
    learner.see(".search-results a").click()
    learner.see(".search-match .katex")
    assert driver.execute_script("return crossOriginIsolated") == (host == "localhost")

    first, second = (
        f'[data-cell="{x.get_attribute("data-cell")}"]'
        for x in driver.find_elements(By.CSS_SELECTOR, ".cell")
    )
    learner.write("xs = [1, 2, 50]", first)
    # These move the next cell's button, and Selenium would not wait for that.
    learner.see(first, "Saved")
    learner.see(first, "Out of date")
    learner.press("Run", second)
    learner.see(f"{second} .output > pre", "100")
    learner.see(f"{second} .chart svg")
    learner.see(f"{second} [type=range]").send_keys(Keys.ARROW_RIGHT)
    learner.see(f"{second} .output > pre", "150")

    learner.write('print("on" + "ward", flush=True)\nwhile True: pass', second)
    learner.press("Run", second)
    learner.see(f"{second} .output", "onward")
    learner.press("Stop", second)
    learner.see(f"{second} .output", "Stopped")
    eventually(learner.is_browser_idle, 30)

    learner.write("xs[2] + 1", second)
    learner.press("Step through", second)
    learner.see(f"{second} .cell-stepper button", "Close")

    learner.open("/exercises/mean")
    learner.write(SOLUTIONS["mean"].replace("\n    ", "\n").strip(), "#code")
    learner.press("Run examples")
    learner.see("#results .headline", "Now submit your code")
    learner.press("Submit")
    learner.see("#results .headline", "Solved")
    learner.open("/learn/demo/1")
    learner.see(f"{first} .cm-content", "[1, 2, 50]")
