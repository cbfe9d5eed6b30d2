import json
from collections import Counter, OrderedDict, defaultdict, deque, namedtuple
from datetime import UTC, date, datetime, time, timedelta, timezone
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from uuid import UUID
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd
import pytest

from grader.runtime.exact.codec import NotEncodable, decode, encode


def copied(value):
    return decode(json.loads(json.dumps(encode(value))))


@pytest.mark.parametrize(
    "value",
    [
        [None, True, 1, 1.0, -0.0, float("inf"), float("nan"), 2j, 7**99, "\ud800", ...],
        (b"\0", bytearray(b"a"), range(1, 9, 2), slice(1, None), {1}, frozenset({(1, 2)})),
        [Decimal("1.10"), Fraction(1, 3), Path("a/b"), UUID(int=5), deque([1], 3)],
        [{1: {"a": []}}, OrderedDict(a=1), Counter("aab"), defaultdict(None, a=1)],
        [{1: 2}.keys(), {1: 2}.values(), {1: 2}.items()],
        [date(2020, 2, 29), time(1, 2, fold=1), timedelta(-1, 5), datetime(2020, 1, 1, tzinfo=UTC)],
        [datetime(2020, 1, 1, tzinfo=ZoneInfo("Asia/Tokyo")), timezone(timedelta(hours=1), "A")],
        [np.arange(6, dtype="int8").reshape(2, 3).T, np.array(["a", "bc"]), np.zeros((0, 2))],
        [np.array([[1], None], dtype=object), np.array(["2020-01-01"], dtype="M8[D]")],
        [np.float32(1.5), np.bool_(True), np.str_(""), np.dtype("int16"), np.array(3)],
        [pd.NA, pd.NaT, pd.Timestamp("2020-01-01 01:00:00.000000001", tz="Europe/Paris")],
        [pd.Timedelta("1h"), pd.Period("2020-01"), pd.Interval(0, 1), pd.array(["a", None])],
    ],
)
def test_a_value_keeps_its_exact_type(value):
    assert repr(copied(value)) == repr(value)


FRAME = pd.DataFrame(
    {
        "number": [1.5, None, 3],
        "text": ["a", None, "c"],
        "objects": pd.Series(["a", "b", "c"], dtype=object),
        "nullable": pd.array([1, None, 3], dtype="Int64"),
        "size": pd.Categorical(["s", "l", None], ["s", "m", "l"], ordered=True),
        "when": pd.date_range("2020-01-01", periods=3, tz="Asia/Tokyo"),
        "month": pd.period_range("2020-01", periods=3, freq="M"),
        "bin": pd.cut([1, 5, 9], 2),
    }
)


@pytest.mark.parametrize(
    "frame",
    [
        FRAME,
        FRAME[:0],
        FRAME[[]],
        FRAME[["text", "text"]],
        FRAME.set_index(["text", "size"]),
        FRAME.set_index(pd.date_range("2020-01-01", periods=3, name="day")),
        FRAME.groupby("text").agg({"number": ["min", "max"]}),
    ],
)
def test_a_table_keeps_its_labels_and_dtypes(frame):
    pd.testing.assert_frame_equal(copied(frame), frame, check_index_type=True)
    for _, column in frame.items():
        pd.testing.assert_series_equal(copied(column), column)


def test_an_instance_of_a_subclass_is_left_to_the_caller():
    point = namedtuple("Point", "x y")(1, 2)
    data = encode([point], lambda _: {"object": 7})
    assert decode(data, lambda found: found["object"]) == [7]
    with pytest.raises(NotEncodable):
        encode(point)


@pytest.mark.parametrize(
    "data",
    [
        [],
        ["eval", "1"],
        ["dict", 1],
        ["ndarray", "|O", ["tuple", 1], "AAAAAAAAAAA="],
        ["ndarray", "O,O", ["tuple", 1], "AAAAAAAAAAA="],
        ["ndarray", "<f8", ["tuple", 10**12, 0], ""],
        ["RangeIndex", ["range", 0, 10**12, 1], None],
        ["ZoneInfo", "../../etc/passwd"],
        ["set", *(["int", hex(n * (2**61 - 1))] for n in range(2000))],
    ],
)
def test_forged_data_is_refused(data):
    with pytest.raises(NotEncodable):
        decode(data)
