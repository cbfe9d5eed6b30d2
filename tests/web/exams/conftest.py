import pytest

from tests.support.samples.private_course import add_private_exercises
from tests.support.teaching.exams import ExamRoom


@pytest.fixture
def room(make_client, small_course):
    add_private_exercises(small_course, "vault", "vault-a", "vault-b", "vault-c", "vault-notebook")
    return ExamRoom(make_client())
