"""Tests that cell code can neither call the site nor send forged output to the page."""

import json

import pytest

from grader.runtime.cells.runner import output_text
from tests.browser.python.python_fixtures import python, server

__all__ = ["python", "server"]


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
