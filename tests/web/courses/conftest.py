import pytest

from tests.support.samples.twin_courses import write_twins


@pytest.fixture
def twins(tmp_path):
    return write_twins(tmp_path)
