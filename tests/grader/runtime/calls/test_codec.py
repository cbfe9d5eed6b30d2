import contextlib
import json
import math
from collections import Counter, deque, namedtuple
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from grader.runtime.calls.codec import MAX_LENGTH, Handle, NotPlain, decode, encode
from grader.runtime.calls.compare import find_difference
from grader.runtime.calls.format import split_at_path
from grader.runtime.calls.replies import read_reply
from grader.runtime.wire_format import InvalidMessage, decode_reply

seeded = settings(derandomize=True, max_examples=100, deadline=None, database=None)
finite = st.floats(allow_nan=False, allow_infinity=False)
scalars = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text()
keys = scalars | st.binary() | st.tuples(scalars, scalars)
values = st.recursive(
    keys | st.sets(keys, max_size=3),
    lambda inner: st.lists(inner) | st.tuples(inner, inner) | st.dictionaries(keys, inner),
    max_leaves=12,
)
tags = st.sampled_from(["tuple", "set", "map", "int", "bytes", "complex", "object", "other"])
tags |= st.sampled_from(["series", "table", "typed", "time", "printed", "exact"])
look_alikes = st.recursive(
    scalars, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(tags, inner, max_size=2)
)


def encoded(value):
    return encode(value, lambda other: Handle("1", type(other).__name__))


def round_trip(value):
    return decode(encoded(value))


@seeded
@given(values)
def test_plain_data_arrives_unchanged_and_equals_itself(value):
    assert round_trip(value) == value
    assert type(round_trip(value)) is type(value)
    assert find_difference(value, round_trip(value)) is None


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (np.bool_(True), True),
        (np.float32(0.5), 0.5),
        (np.int8(3), 3),
        (np.str_("a"), "a"),
        (np.arange(4).reshape(2, 2), [[0, 1], [2, 3]]),
        ({np.str_("a"): np.array(1.5)}, {"a": 1.5}),
        (Fraction(1, 4), 0.25),
        (Decimal("0.25"), 0.25),
        (Counter("aa"), {"a": 2}),
        (deque([1]), [1]),
        (namedtuple("Pair", "a b")(1, 2), (1, 2)),
        (1 + 2j, 1 + 2j),
        (iter([1]), Handle("1", "list_iterator")),
    ],
)
def test_other_types_arrive_as_the_equivalent_plain_data(value, expected):
    assert repr(round_trip(value)) == repr(expected)


def test_a_number_too_long_for_decimal_arrives():
    assert round_trip(-(10**5000)) == -(10**5000)


@seeded
@given(values, values)
def test_a_difference_leads_to_a_place_in_both_values(one, other):
    found = find_difference(one, other)
    assume(found)
    assert one != other
    assert split_at_path(one, found.path)[1]
    assert split_at_path(other, found.path)[1]


@seeded
@given(st.lists(finite.filter(lambda x: abs(x) < 1e300), min_size=1), st.data())
def test_rounding_is_tolerated_and_a_real_change_is_found(numbers, data):
    assert find_difference(numbers, tuple(x * (1 + 1e-9) for x in numbers)) is None
    index = data.draw(st.integers(0, len(numbers) - 1))
    for wrong in (numbers[index] + abs(numbers[index]) * 1e-4 + 1e-6, math.nan, [numbers[index]]):
        assert find_difference(numbers, [*numbers[:index], wrong, *numbers[index + 1 :]]).path == (
            index,
        )
    assert find_difference(numbers, numbers[:-1]).path == ()


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (math.nan, math.nan),
        (10**9, 10**9 + 1),
        (10**9, 10**9 + 1.0),
        (1.0, 10**400),
        (math.inf, 1e308),
        ("ab", ["a", "b"]),
        (0, None),
        ({1}, [1]),
        ({"a": 1}, {"a": 1, "b": 1}),
    ],
)
def test_unequal_values_have_a_difference(one, other):
    assert find_difference(one, other)


@seeded
@given(values, st.data())
def test_damaged_input_is_refused_or_gives_plain_data(value, data):
    text = encoded(value).encode()
    start = data.draw(st.integers(0, len(text)))
    damaged = text[:start] + data.draw(st.binary(max_size=3)) + text[start + 1 :]
    with contextlib.suppress(NotPlain):
        assert encoded(decode(damaged))


@seeded
@given(look_alikes, st.sampled_from("vxu?"))
def test_a_forged_reply_is_refused_or_gives_an_outcome(content, tag):
    with contextlib.suppress(InvalidMessage, NotPlain):
        reply = decode_reply((tag + json.dumps(content)).encode())
        assert encoded(read_reply(reply, "value").value)


@pytest.mark.parametrize(
    "text",
    [
        "[" * 200_000 + "]" * 200_000,
        "[" * 300 + "]" * 300,
        '{"tuple":[' * 300 + "]}" * 300,
        '"' + "a" * MAX_LENGTH + '"',
        "9" * 100_000,
        json.dumps({"set": [n * (2**61 - 1) for n in range(20_000)]}),
        '{"map":[[{"map":[[],[]]}],[1]]}',
        '{"exact":["range",0,1000000000000,1]}',
        '{"time":["date",["range",0,9,1]]}',
        '{"table":[[0],["a"],[[1,2]]]}',
    ],
    ids=lambda text: text[:12],
)
def test_huge_deep_or_hostile_input_is_refused(text):
    with pytest.raises(NotPlain):
        decode(text)


PRICES = pd.Series({"choc": 2.5, "mint": math.nan})
TABLE = pd.DataFrame({"n": [2, 1], "day": pd.to_datetime(["2024-01-01", None])})


@pytest.mark.parametrize(
    ("expected", "returned", "difference"),
    [
        (PRICES, PRICES[::-1], None),
        (PRICES, PRICES.fillna(0), "At ['mint']: expected nan, not 0.0."),
        (PRICES, PRICES.tolist(), "Expected a Series, not a list."),
        (pd.Series([1, 2]), [1, 2], None),
        ([1, 2], pd.Series({"a": 1, "b": 2}), None),
        (
            pd.Series([1, 2], ["a", "a"]),
            pd.Series([1, 3], ["a", "a"]),
            "At ['a']: expected 2, not 3.",
        ),
        (TABLE, TABLE[["day", "n"]], None),
        (TABLE, TABLE.assign(n=[2, 5]), "At ['n'][1]: expected 1, not 5."),
        (TABLE, TABLE[["n"]], "The column 'day' is missing."),
        (TABLE, TABLE[:1], "The row 1 is missing."),
        (TABLE.sort_values("n"), TABLE, "The rows should be in the order [1, 0]."),
        (TABLE, TABLE.to_numpy(), "Expected a DataFrame, not a list."),
    ],
    ids=lambda value: type(value).__name__,
)
def test_tables_are_compared_by_label(expected, returned, difference):
    pair = round_trip(expected), round_trip(returned)
    found = find_difference(*pair)
    assert (found and str(found)) == difference
    assert not found or all(split_at_path(each, found.path)[1] for each in pair)
