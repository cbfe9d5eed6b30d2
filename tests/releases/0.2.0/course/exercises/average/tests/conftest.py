from pathlib import Path

import pytest


@pytest.fixture
def songs():
    return [int(x) for x in Path(__file__).with_name("songs.csv").read_text().split(",")]
