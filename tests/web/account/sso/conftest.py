import pytest

from tests.support.integrations.mock_provider import mock_provider


@pytest.fixture
def provider():
    with mock_provider() as running:
        yield running


@pytest.fixture
def make_browser(make_client, provider):
    """Starts a site that trusts the provider's addresses, and returns a browser with no cookie."""
    return lambda **x: make_client(**{**provider.settings, "oidc_trust_email": True, **x})


@pytest.fixture
def browser(make_browser):
    return make_browser()


@pytest.fixture
def db(browser):
    return browser.app.state.site.db
