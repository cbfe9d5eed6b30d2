from pytest import approx
from shuffles import p_value


def test_the_p_value_is_never_zero():
    assert p_value(9, [1, 2, 3]) == approx(1 / 4)


def test_an_equal_gap_counts():
    assert p_value(5, [1, 2, 5]) == approx(2 / 4)


def test_a_large_gap_the_other_way_counts():
    assert p_value(5, [1, 2, -9]) == approx(2 / 4)


def test_the_real_gap_can_be_negative():
    assert p_value(-5, [1, 2, 9]) == approx(2 / 4)


def test_repeated_gaps_all_count():
    assert p_value(5, [1, 9, 9]) == approx(3 / 4)
