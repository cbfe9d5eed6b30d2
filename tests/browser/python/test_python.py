import json
from urllib.parse import urlsplit

import pytest

from grader.runtime.cells.runner import Notebook, output_text
from grader.runtime.stepper.tracing import trace
from tests.browser.conftest import PLAIN_HOST
from tests.browser.python.python_page import PythonPage
from tests.grader.runtime.errors.common_errors import COMMON_ERRORS
from tests.support.servers import serving
from tests.support.small_course import write_course

ENDLESS = "print('going')\nwhile True:\n    n = 1"
DEAF = "print('going')\nwhile True:\n    try:\n        sum(range(10**9))\n    except:\n        pass"
RESTARTED = "Python has been restarted, so its variables are gone."


@pytest.fixture(scope="module")
def server(assets, tmp_path_factory):
    folder = tmp_path_factory.mktemp("python")
    course = write_course(folder / "course")
    with serving(folder / "data", course, env={"ETUDE_ALLOWED_HOSTS": PLAIN_HOST}) as running:
        yield running


@pytest.fixture(scope="module")
def python(browser, server):
    """On a secure origin, which has shared memory."""
    with browser.new_context() as context:
        yield PythonPage(context.new_page(), server.url)


@pytest.fixture(scope="module")
def classroom(browser, server):
    """On plain http, which has none."""
    with browser.new_context() as context:
        python = PythonPage(context.new_page(), f"http://{PLAIN_HOST}:{server.port}")
        assert python.page.evaluate("[isSecureContext, typeof SharedArrayBuffer]") == [
            False,
            "undefined",
        ]
        yield python


@pytest.fixture(params=["python", "classroom"])
def either(request):
    return request.getfixturevalue(request.param)


def notices(events):
    return [event["text"] for event in events if event["type"] == "notice"]


def test_cells_share_variables_and_a_fresh_run_does_not(either):
    either.run("shared = 6")
    assert either.value("shared * 7") == "42"
    assert either.value("'shared' in globals()", fresh=True) == "False"


def test_output_streams_and_stop_keeps_the_variables(python):
    python.run("kept = 1")
    python.begin(ENDLESS)
    python.until("events.length")
    status, events = python.stop()
    assert (status, output_text(events)) == ("stopped", "going\n")
    assert notices(events)[0].startswith("Stopped at line")
    assert python.value("kept") == "1"


def test_stop_cuts_a_sleep_short(python):
    generation = python.generation
    python.begin("import time\nprint('zz')\ntime.sleep(1000)")
    python.until("events.length")
    assert python.stop()[0] == "stopped"
    assert python.generation == generation


@pytest.mark.parametrize(("where", "source"), [("python", DEAF), ("classroom", ENDLESS)])
def test_code_that_cannot_be_interrupted_is_ended_and_python_restarts(request, where, source):
    python = request.getfixturevalue(where)
    python.run("lost = 1")
    generation = python.generation
    python.begin(source)
    python.until("events.length")
    status, events = python.stop()
    assert (status, notices(events)) == ("stopped", [f"Stopped. {RESTARTED}"])
    assert python.generation == generation + 1
    assert python.value("'lost' in globals()") == "False"


def test_an_interrupt_that_came_too_late_does_not_hit_the_next_run(python):
    # The page is kept busy while the cell ends, so it stops a run that has already finished.
    python.run("pass")
    python.page.evaluate("""() => python.run({
      name: "late", source: "print(1)", signal: (stopper = new AbortController()).signal,
      onEvent() { const until = Date.now() + 300; while (Date.now() < until); stopper.abort(); },
    })""")
    assert python.value("sum(n for n in range(100_000))") == "4999950000"


def test_stop_drops_the_jobs_that_are_waiting(python):
    python.begin(ENDLESS)
    python.page.evaluate("""() => {
      window.second = python.run({ name: "b", source: "dropped = 1", signal: stopper.signal });
    }""")
    python.until("events.length")
    python.stop()
    assert python.page.evaluate("second") == "stopped"
    assert python.value("'dropped' in globals()") == "False"


def test_a_flood_is_capped_and_can_still_be_stopped(python):
    python.begin("while True:\n    print('again')")
    python.until("events.at(-1)?.type === 'notice'")
    status, events = python.stop()
    assert (status, output_text(events)) == ("stopped", "again\n" * 2000)
    assert notices(events)[0].startswith("Output is cut off after 2,000 lines")


@pytest.mark.parametrize("source", ["raise SystemExit", "exit()", "import sys; sys.exit(3)"])
def test_the_next_cell_runs_after_an_exit(python, source):
    python.run(f"before = 1\n{source}")
    assert python.value("before + len(input())", stdin=["a"]) == "2"


def test_a_stack_overflow_restarts_python_and_says_why(either):
    source = "import sys; sys.setrecursionlimit(10**6)\ndef f(n): return sum(map(f, [n]))\nf(0)"
    status, events = either.run(source)
    assert status == "lost"
    assert notices(events)[0].startswith("The calls went deeper than the browser allows")
    assert either.value("1 + 1") == "2"


def test_memoised_recursion_goes_as_deep_as_it_does_elsewhere(python):
    python.run("import functools\n@functools.cache\ndef f(n): return n and n + f(n - 1)")
    assert python.value("f(450), f.cache_info().misses") == "(101475, 451)"
    status, events = python.run("f(-1)")
    assert (status, events[0]["error"]["kind"]) == ("error", "RecursionError")


def test_ending_the_process_restarts_python(python):
    status, events = python.run("import os; os._exit(0)")
    assert (status, notices(events)[0].endswith(RESTARTED)) == ("lost", True)
    assert python.value("1 + 1") == "2"


def test_input_waits_for_the_reader(either):
    assert either.page.evaluate("python.canAsk")
    either.begin("print(input('Name? '), ''.join(input() for _ in range(1)))")
    assert either.answer("Zoë 🦔") == "Name? "
    either.answer("")
    assert output_text(either.finish()[1]) == "Name? Zoë 🦔\n\nZoë 🦔 \n"


def test_stop_at_a_prompt_keeps_the_variables(either):
    either.begin("asked = 1\ninput()")
    either.until("prompts.length")
    status, events = either.stop()
    assert (status, notices(events)) == ("stopped", ["Stopped at line 2."])
    assert either.value("asked") == "1"


def test_a_browser_that_cannot_wait_takes_the_lines_beforehand(page, server):
    no_jspi = "delete WebAssembly.Suspending; delete WebAssembly.promising;"

    def older_worker(route):
        response = route.fetch(url=server.url + urlsplit(route.request.url).path)
        route.fulfill(response=response, body=no_jspi + response.text())

    page.add_init_script(no_jspi)
    page.route("**/rt/worker-*", older_worker)
    python = PythonPage(page, f"http://{PLAIN_HOST}:{server.port}")
    assert not page.evaluate("python.canAsk")
    assert python.value("import js; hasattr(js.WebAssembly, 'Suspending')") == "False"
    status, events = python.run("print(int(input('n? ')) + 1)\ninput()", stdin=["41"])
    assert (status, output_text(events)) == (
        "error",
        "n? 41\n42\nEOFError: EOF when reading a line\n",
    )


def test_cell_code_cannot_call_the_api(python, server):
    url = f"{server.url}/healthz"
    assert python.page.evaluate("async (url) => (await fetch(url)).ok", url)
    python.run(f"""
import js
endings = []
js.fetch({url!r}).then(lambda _: endings.append("answered"), lambda _: endings.append("refused"))
request = js.XMLHttpRequest.new()
request.open("GET", {url!r}, False)
try:
    request.send()
    endings.append("answered")
except Exception:
    endings.append("refused")
""")
    for _ in range(200):
        if python.value("len(endings)") == "2":
            break
    assert python.value("endings") == "['refused', 'refused']"
    assert "EvalError" in output_text(python.run("js.eval('1')")[1])


@pytest.mark.parametrize(
    "event",
    [{"type": "image", "png": '"><b>', "alt": ""}, {"type": "text", "stream": "out", "text": 1}],
)
def test_a_forged_event_never_reaches_the_page(python, event):
    message = json.dumps({"type": "event", "text": json.dumps(event)})
    status, events = python.run(f"import js; js.postMessage(js.JSON.parse({message!r}))")
    assert (status, [event["type"] for event in events]) == ("lost", ["notice"])


def test_data_files_are_opened_by_name(python):
    python.page.route("**/birds", lambda route: route.fulfill(body="wren,3\n"))
    python.page.route("**/helper", lambda route: route.fulfill(body="ANSWER = 42"))
    files = {"data/my birds.csv": "/birds", "helper.py": "/helper"}
    assert python.value("open('data/my birds.csv').read()", files=files) == r"'wren,3\n'"
    assert python.value("import helper; helper.ANSWER", files=files) == "42"
    status, events = python.run("1", files={"gone.csv": "/static/gone.csv"})
    assert status == "lost"
    assert notices(events)[0].startswith("gone.csv could not be downloaded")


def test_a_plan_names_the_imports_that_the_browser_lacks(python):
    plans = python.plan(["import math, fractions, sklearn.svm as svm", "svm.SVC()"])
    assert (plans[0]["missing"], plans[1]["needs"]) == (["sklearn"], [0])


def test_random_numbers_differ_between_readers_of_one_snapshot(new_page, server):
    draws = {
        PythonPage(new_page(), server.url).value("import random; random.random()") for _ in "ab"
    }
    assert len(draws) == 2


def test_a_failed_download_is_reported_and_the_next_run_tries_again(page, server):
    page.route("**/rt/memory-*", lambda route: route.abort(), times=1)
    python = PythonPage(page, server.url)
    status, events = python.run("1")
    assert (status, notices(events)[0].startswith("Python could not be loaded")) == ("lost", True)
    assert python.value("1 + 1") == "2"


def test_a_restart_asks_for_nothing_that_a_cache_cannot_give(python):
    python.run("pass")
    python.page.route("**/lock.json", lambda route: route.abort())
    python.run("import os; os._exit(0)")
    assert python.value("1 + 1") == "2"


def test_a_trace_of_a_case_starts_at_its_call(python):
    code = "def double(x):\n    return 2 * x\n\nif __name__ == '__main__':\n    print('main')\n"
    traced, _ = python.run(code, "trace", call="double(4)")
    assert traced["source"].splitlines()[6] == "double(4)"
    assert [(step["line"], step["kind"]) for step in traced["steps"]] == [
        (7, "line"),
        (2, "line"),
        (2, "return"),
        (None, "end"),
    ]
    assert traced["output"] == "8\n"


def test_an_example_is_judged_in_the_browser(python, server):
    examples = server.guest().get("/api/ui/exercises/mean/examples").json()["examples"]
    recording = examples[0]["recording"]
    for body, verdict in [("sum(xs) / len(xs)", "passed"), ("-1e9", "wrong"), ("1 / 0", "crashed")]:
        result, _ = python.run(f"def mean(xs): return {body}", "tryExample", recording=recording)
        assert (result["verdict"], "mean(" in result["case"]["call"]) == (verdict, True)


def test_a_chart_of_100_000_points_arrives_whole(python):
    _, (chart,) = python.run("plot([n % 7 for n in range(100_000)], kind='scatter')")
    assert chart["series"][0]["y"] == [n % 7 for n in range(100_000)]


def test_common_errors_are_explained_as_they_are_on_the_server(python):
    explanations = python.page.evaluate(
        """(sources) => Promise.all(sources.map(async (source) => {
          let last;
          const onEvent = (event) => (last = event);
          await python.run({ name: "cell", source, fresh: true, onEvent });
          return last.error.explanation;
        }))""",
        list(COMMON_ERRORS),
    )
    unexplained = {
        source: explanation
        for (source, words), explanation in zip(COMMON_ERRORS.items(), explanations)
        if words not in explanation
    }
    assert not unexplained


def test_a_trace_takes_the_same_steps_as_on_the_servers_python(python):
    source = (
        "def f(n):\n    return [i\n        for i in range(n)]\nfor n in (1, 2):\n    print(f(n))"
    )
    here = trace(Notebook(print), source, "cell")
    assert python.run(source, "trace", fresh=True)[0] == json.loads(json.dumps(here))
