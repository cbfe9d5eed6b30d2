import pytest

from tests.releases.records import offline


@pytest.fixture(autouse=True)
def no_requests():
    with offline():
        yield
