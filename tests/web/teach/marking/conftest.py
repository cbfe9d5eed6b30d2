import pytest

from tests.support.notebooks import SLUG
from tests.support.teaching.reviews import MarkedClassroom


@pytest.fixture
def classroom(make_client, small_course):
    return MarkedClassroom(make_client, small_course)


@pytest.fixture
def assignment(classroom):
    """The rainfall notebook for ten points, so the slot's points equal the exercise's own."""
    return classroom.assign(SLUG)
