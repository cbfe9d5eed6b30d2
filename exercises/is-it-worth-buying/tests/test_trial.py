import pytest
from baseline import majority
from main import trial
from scoring import accuracy

CRATE = [([4, 4], "plum"), ([7, 7], "lime"), ([6, 9], "pear"), ([8, 7], "lime"), ([1, 1], "fig")]


def by_height(features):
    return "pear" if features[1] > 8 else "lime"


def test_accuracy():
    """scoring.py: asks the model about each example."""
    assert accuracy(by_height, CRATE) == pytest.approx(0.6)
    assert accuracy(by_height, CRATE[:1]) == 0
    assert accuracy(by_height, CRATE[1:4]) == 1


def test_majority():
    """baseline.py: copes with many labels, and keeps two models apart."""
    crate, single = majority(CRATE), majority(CRATE[:1])
    assert [crate([4, 4]), single([7, 7]), crate([1, 1])] == ["lime", "plum", "lime"]


def test_machine_wins():
    """main.py: scores a machine that beats the baseline."""
    test = [([4, 5], "plum"), ([6, 10], "pear"), ([9, 7], "lime"), ([2, 1], "plum")]
    assert trial(CRATE, test) == pytest.approx((0.75, 0.25))


def test_baseline_wins():
    """main.py: scores a machine that is worse than not looking."""
    test = [([4, 3], "lime"), ([5, 9], "lime"), ([7, 6], "lime"), ([9, 9], "fig"), ([0, 1], "lime")]
    assert trial(CRATE, test) == pytest.approx((0.2, 0.8))
