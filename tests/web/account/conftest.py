import pytest

from tests.support.users import signed_in


@pytest.fixture
def browser(make_client):
    """A browser with no cookie."""
    return make_client()


@pytest.fixture
def ada(browser):
    return signed_in(browser, name="Ada Example", login="ada@example.org")


@pytest.fixture
def instructor(browser):
    return signed_in(browser, "instructor")
