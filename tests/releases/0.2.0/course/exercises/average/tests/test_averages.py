import pytest
from averages import mean


def test_one():
    assert mean([7]) == 7


@pytest.mark.points(2)
def test_half(songs):
    """Keeps the half."""
    assert mean(songs) == pytest.approx(1.5)


@pytest.mark.parametrize("x", [2, pytest.param(3, marks=pytest.mark.points(3))])
def test_with_zero(x):
    assert mean([0, x]) == x / 2


@pytest.mark.skip
def test_left_out():
    assert mean([]) == 0
