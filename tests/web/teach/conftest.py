import pytest

from tests.support.teaching.department import Department


@pytest.fixture
def department(make_client):
    return Department(make_client())
