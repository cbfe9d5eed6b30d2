"""Converts between the plain forms of arrays and tables, and numpy's and pandas' own."""

import re
from importlib import import_module
from typing import Any

from grader.runtime.calls.values import ARRAY, Converted, LabelledList, LabelledTable

NUMERIC_DTYPE = re.compile(r"bool|u?int(8|16|32|64)|float(16|32|64)|complex(64|128)")


def with_real_tables(value: Any, arrays: bool) -> Any:
    """Returns a value with real DataFrames in it and, with `arrays`, real arrays and Series."""
    if isinstance(value, LabelledTable):
        columns = dict(enumerate(value.columns))
        frame = import_module("pandas").DataFrame(columns, index=_index(value.rows))
        return frame.set_axis(_index(value.columns.labels), axis="columns")
    if isinstance(value, LabelledList):
        return real_series(value) if arrays else value
    if isinstance(value, list) and isinstance(value, Converted) and type(value).__name__ == ARRAY:
        return _real_array(value) if arrays else value
    if type(value) in (list, tuple):
        return type(value)(with_real_tables(item, arrays) for item in value)
    if type(value) is dict:
        return {key: with_real_tables(item, arrays) for key, item in value.items()}
    return value


def real_series(series: LabelledList) -> Any:
    return import_module("pandas").Series(list(series), index=_index(series.labels))


def _index(labels: list[Any]) -> Any:
    # A MultiIndex pads every label to the longest, so uneven ones could take any amount of memory.
    even = len({len(label) if isinstance(label, tuple) else 0 for label in labels}) == 1
    return import_module("pandas").Index(labels, tupleize_cols=even)


def _real_array(items: list[Any]) -> Any:
    numpy = import_module("numpy")
    array = numpy.array(items, dtype=object)
    # Strings stay objects, since numpy would pad each to the longest.
    numeric = all(isinstance(item, int | float | complex) for item in array.flat)
    dtype = getattr(items, "dtype", "")
    return (
        numpy.array(items, dtype if NUMERIC_DTYPE.fullmatch(dtype) else None) if numeric else array
    )
