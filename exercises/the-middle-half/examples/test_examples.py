import pytest
from quartiles import quartiles


def test_even_count():
    """Takes the median of each half."""
    assert quartiles([100, 120, 170, 200, 260, 300]) == (120, 260)


def test_odd_count():
    """Leaves the middle price out of both halves."""
    assert quartiles([180, 200, 210, 240, 950]) == (190, 595)


def test_any_order():
    """Takes prices in any order, and leaves the list as it was."""
    prices = [400, 100, 300, 200]
    assert quartiles(prices) == (150, 350)
    assert prices == [400, 100, 300, 200]


def test_one_price():
    """Refuses a single price."""
    with pytest.raises(ValueError):
        quartiles([250])
