import pytest

from grader.process.client import GradingProcess


@pytest.fixture(scope="session")
def grading():
    with GradingProcess() as process:
        yield process
