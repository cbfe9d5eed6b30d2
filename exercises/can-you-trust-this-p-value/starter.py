from pytest import approx
from shuffles import p_value


def test_every_shuffle_is_larger():
    assert p_value(1, [2, 3, 4]) == approx(1)


# Your tests here.
