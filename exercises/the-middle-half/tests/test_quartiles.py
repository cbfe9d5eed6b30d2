import pytest
from quartiles import quartiles


@pytest.mark.points(4)
@pytest.mark.parametrize(
    "prices, expected",
    [
        ([310, 140], (140, 310)),
        ([275, 90, 120], (90, 275)),
        ([330, 105, 870, 150, 221], (127.5, 600)),
        ([64, 8, 128, 2, 32, 4, 16], (4, 64)),
        ([55, 3, 21, 8, 89, 5, 34, 13], (6.5, 44.5)),
        ([n * n for n in range(17, 0, -1)], (20.5, 182.5)),
    ],
)
def test_streets(prices, expected):
    """Finds the quartiles of streets of every length."""
    assert quartiles(prices) == pytest.approx(expected)


def test_repeats():
    """Counts a price as often as it occurs."""
    assert quartiles([200, 500, 200, 100, 200, 200, 300]) == (200, 300)


def test_list_unchanged():
    """Leaves a longer list as it was."""
    prices = [9, 1, 8, 2, 7, 3, 6]
    assert quartiles(prices) == (2, 8)
    assert prices == [9, 1, 8, 2, 7, 3, 6]


def test_no_prices():
    """Refuses an empty list."""
    with pytest.raises(ValueError):
        quartiles([])
