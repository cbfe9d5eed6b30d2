"""Checks every kind of staff, account and LMS page, in light and dark, on a phone."""

import re
from contextlib import closing
from itertools import chain

import pytest

from app.web.rendering import templates
from tests.browser.teaching.staff_pages import class_pages, lms_pages, sso_pages
from tests.support.integrations.lms import LmsSite
from tests.support.integrations.mock_lms import MockLms
from tests.support.integrations.mock_provider import mock_provider
from tests.support.notebooks import write_exercise
from tests.support.teaching.reviews import ESSAY

FOLDERS = ("teach/", "account/", "lti/")
# A script draws this page, so test_hand_marking.py checks it.
CHECKED_ELSEWHERE = {"teach/marking/question.html"}
SCRIPTS = re.compile(r"<script.*?</script>|<meta http-equiv.*?>", re.DOTALL)


@pytest.fixture
def pages(make_client, small_course, tmp_path):
    """The name of each page, and the response that holds it."""
    write_exercise(small_course, "essay", {"exercise.md": ESSAY})
    with mock_provider() as provider, closing(MockLms("moodle")) as lms:
        yield chain(
            class_pages(make_client()),
            sso_pages(make_client(data=tmp_path / "sso", **provider.settings), provider),
            lms_pages(LmsSite(make_client(data=tmp_path / "lms"), lms)),
        )


@pytest.fixture
def latest_templates(monkeypatch):
    """The names of the templates that the latest page was made from."""
    names, load = set(), templates.get_template

    def get_template(name, parent=None):
        if parent is None:
            names.clear()
        names.add(name)
        return load(name, parent)

    monkeypatch.setattr(templates, "get_template", get_template)
    return names


@pytest.mark.sqlite
def test_every_page_is_accessible_and_fits_a_phone(
    pages, latest_templates, new_page, small_site, assert_accessible, subtests
):
    unchecked = {name for name in templates.list_templates() if name.startswith(FOLDERS)}
    page = new_page(viewport={"width": 360, "height": 740})
    # One window shows every page, so that the styles, the fonts and axe are loaded only once.
    page.goto(f"{small_site.url}/account/sign-in")
    for name, response in pages:
        unchecked -= latest_templates
        page.set_content(SCRIPTS.sub("", response.text))
        with subtests.test(name):
            assert "error.html" not in latest_templates
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
            assert_accessible(page)
    assert unchecked == CHECKED_ELSEWHERE, "Add a page for each new template to staff_pages.py"
