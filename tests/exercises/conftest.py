import runpy
from types import SimpleNamespace

import pytest

from app.bundled import bundled


@pytest.fixture(scope="session")
def solution():
    """Loads a bundled exercise's solution, by slug."""
    return lambda slug: SimpleNamespace(**runpy.run_path(bundled(f"exercises/{slug}/solution.py")))
