import runpy
from types import SimpleNamespace

import pytest

from app.bundled import bundled
from tests.grader.conftest import grading  # noqa: F401


@pytest.fixture(scope="session")
def solution():
    """A function that loads a bundled exercise's solution, given its slug."""
    return lambda slug: SimpleNamespace(**runpy.run_path(bundled(f"exercises/{slug}/solution.py")))
