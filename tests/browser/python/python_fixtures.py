"""Fixtures that give a test module a server, and Python on a secure or a plain http origin."""

import pytest

from tests.browser.conftest import PLAIN_HOST
from tests.browser.python.python_page import PythonPage
from tests.support.servers import serving
from tests.support.small_course import write_course


@pytest.fixture(scope="module")
def server(assets, tmp_path_factory):
    folder = tmp_path_factory.mktemp("python")
    course = write_course(folder / "course")
    with serving(folder / "data", course, env={"ETUDE_ALLOWED_HOSTS": PLAIN_HOST}) as running:
        yield running


@pytest.fixture(scope="module")
def python(browser, server):
    """Python on a secure origin, which has shared memory."""
    with browser.new_context() as context:
        yield PythonPage(context.new_page(), server.url)


@pytest.fixture(scope="module")
def plain_http(browser, server):
    """Python on plain http, which has no shared memory."""
    with browser.new_context() as context:
        python = PythonPage(context.new_page(), f"http://{PLAIN_HOST}:{server.port}")
        assert python.page.evaluate("[isSecureContext, typeof SharedArrayBuffer]") == [
            False,
            "undefined",
        ]
        yield python


@pytest.fixture(params=["python", "plain_http"])
def any_origin(request):
    return request.getfixturevalue(request.param)


def notices(events):
    return [event["text"] for event in events if event["type"] == "notice"]
