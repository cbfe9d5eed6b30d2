from datetime import timedelta
from functools import cache
from itertools import count

import pytest

from app.lti.keys import generate_key
from tests.support.integrations.lms import LmsSite
from tests.support.integrations.mock_lms import MockLms

shared_key = cache(lambda _: generate_key())


@pytest.fixture
def lms(request, monkeypatch):
    """The mock LMS. It behaves as Canvas does, unless the test has a `dialect`."""
    has_dialect = "dialect" in request.fixturenames
    lms = MockLms(request.getfixturevalue("dialect") if has_dialect else "canvas")
    monkeypatch.setattr("app.lti.sync.REST_FACTOR", 0)
    if lms.dialect != "moodle":
        monkeypatch.setattr("app.lti.marks.compare.MIN_GAP", timedelta())
    yield lms
    lms.close()


@pytest.fixture
def courses(small_course):
    return small_course


@pytest.fixture
def unregistered(make_client, courses, lms, monkeypatch):
    # Making a key takes longer than a test, so the tests share a few.
    keys = (shared_key(number) for number in count())
    monkeypatch.setattr("app.lti.keys.generate_key", lambda: next(keys))
    return LmsSite(make_client(courses), lms)


@pytest.fixture
def site(unregistered):
    """A site with one class, which is connected to the LMS's course."""
    return unregistered.register().connect()


@pytest.fixture
def trusted(unregistered):
    """The same, with the LMS's emails and student IDs trusted."""
    return unregistered.register(trusted="on").connect()
