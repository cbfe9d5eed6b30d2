"""Tests how a difference between two outputs is put into words."""

import pytest

from grader.runtime.programs.difference import describe_difference


@pytest.mark.parametrize(
    ("expected", "actual", "line", "words"),
    [
        ("a\nb", "a\nb", None, ""),
        ("a\nb", "a\nc", 2, 'Line 2 should be "b", but it is "c".'),
        ("a", "", 1, 'The output is empty. Line 1 should be "a".'),
        ("a\nb", "a", 2, 'The output stops after line 1. Line 2 should be "b".'),
        ("a", "a\n\nNone", 2, 'should end after line 1, but it goes on with "None".'),
        ("", "a", 1, 'should be empty, but it goes on with "a".'),
        ("a\nb", "debug\na\nb", 1, 'Line 1 should not be there. It is "debug".'),
        ("a\n\nb", "a\nb", 2, "A line is missing before line 2. It should be blank."),
        ("Hello", "hello", 1, "Only the capital letters differ."),
        ("a b", "a\tb", 1, r'it is "a\tb". Only the spaces differ.'),
        ("a b", "a\u00a0b", 1, r'it is "a\xa0b". Only the spaces differ.'),
        ("1 2", "1\n2", 1, "the lines break in other places."),
        ("a\nb\nc", "c\nb\na", 1, "in another order."),
        ("Mean: 2.50", "Mean: 2.5", 1, "how the number is rounded and written."),
        ("Mean: 2.5", "Mean: 3.5", 1, 'but it is "Mean: 3.5".'),
        ("Hi, Ann!", "Hi Ann", 1, "Only the punctuation differs."),
        ("-1", "1", 1, 'but it is "1".'),
        ("***", "**", 1, 'but it is "**".'),
        ("x" * 99 + "a", "x" * 99 + "b", 1, f'but it is "…{"x" * 30}b".'),
    ],
    ids=lambda value: str(value)[:12],
)
def test_the_first_difference_is_described(expected, actual, line, words):
    found, description = describe_difference(expected, actual)
    assert found == line
    assert description.endswith(words)
