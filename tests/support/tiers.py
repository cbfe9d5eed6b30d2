"""Runs a grading process's requests in tiers, as a server's pools do."""

from contextlib import contextmanager

import pytest

from grader.process.client import GaveWay


@contextmanager
def in_tier(grading, tier, may_enter):
    grading.tier, grading.may_enter = tier, may_enter
    try:
        yield
    finally:
        grading.tier = None


def assert_gives_way(grading, exercise, code):
    with in_tier(grading, 0, lambda tier: False), pytest.raises(GaveWay) as raised:
        grading.grade(exercise, code, seed=1)
    assert raised.value.tier == 2
