import pytest

from grader.runtime.cells.recorded import same_output


@pytest.mark.parametrize(
    ("recorded", "actual"),
    [
        ("[0.3, 1e-07]", "[0.30000000000000004, 1.0000000000000001e-07]"),
        ("0.0", "-0.0"),
        ("1.2345678901249999", "1.234567890125001"),
        ("a\nb", "a  \nb\n\n"),
    ],
)
def test_outputs_that_differ_only_in_rounding_or_trailing_space_are_the_same(recorded, actual):
    assert same_output(recorded, actual)


@pytest.mark.parametrize(
    ("recorded", "actual"),
    [
        ("0.123456789012", "0.123456789013"),
        ("1000000000000001", "1000000000000002"),
        ("1", "1.0"),
        ("0.5", "-0.5"),
        ("0.0", "1e-20"),
        ("a", "a\nb"),
        ("a", " a"),
    ],
)
def test_any_other_difference_is_stale(recorded, actual):
    assert not same_output(recorded, actual)
