"""Splits and builds the values of numpy and pandas, for `codec`.

Neither package is imported until one of its values turns up. Parts are never lists or arrays,
which `boundary.shared` would take for the caller's own and keep up to date.
"""

import re
from binascii import a2b_base64, b2a_base64
from collections.abc import Callable, Sequence
from datetime import datetime
from importlib import import_module
from math import prod
from typing import Any

Tagged = tuple[str, Sequence[Any]]

RAW_DTYPE = re.compile(r"[<>|][biufcmMSU][1-9]\d{0,5}(\[\w+\])?")
"""The dtypes whose items are only bytes. Any other could hold pointers."""
MAX_LABELS = 10_000_000


def split(value: Any) -> Tagged | None:
    """Returns the tag and parts of a numpy or pandas value, or None for any other object."""
    # Read from `type` itself, because a proxy's class would ask the other process.
    package = str(vars(type)["__module__"].__get__(type(value))).partition(".")[0]
    if package == "numpy":
        return _split_numpy(value, import_module("numpy"))
    return _split_pandas(value, import_module("pandas")) if package == "pandas" else None


def _split_numpy(value: Any, np: Any) -> Tagged | None:
    if issubclass(type(value), np.dtype) and _is_plain_dtype(value):
        return "dtype", [value.str]
    if type(value) is np.ndarray and _is_plain_dtype(value.dtype):
        return "ndarray", _array_parts(value)
    if issubclass(type(value), np.generic) and _is_plain_dtype(value.dtype):
        return "numpy scalar", _array_parts(np.asarray(value))
    return None


def _is_plain_dtype(dtype: Any) -> bool:
    return dtype.kind in "biufcmMSUO"


def _array_parts(array: Any) -> tuple[Any, ...]:
    if array.dtype.kind == "O":
        return "object", array.shape, tuple(array.flat)
    return array.dtype.str, array.shape, b2a_base64(array.tobytes(), newline=False).decode()


def _array(dtype: str, shape: tuple[int, ...], content: Any) -> Any:
    np = import_module("numpy")
    if prod(filter(None, shape)) > max(len(content), MAX_LABELS):
        raise ValueError("the shape is too large")
    if dtype == "object":
        return np.fromiter(tuple.__iter__(content), object, len(content)).reshape(shape)
    return np.frombuffer(a2b_base64(content), _dtype(dtype)).reshape(shape).copy()


def _dtype(name: str) -> Any:
    if name != "|O" and not RAW_DTYPE.fullmatch(name):
        raise ValueError("the dtype is not allowed")
    return import_module("numpy").dtype(name)


def _split_pandas(value: Any, pd: Any) -> Tagged | None:
    kind = type(value)
    if kind is pd.DataFrame:
        columns = [_column_parts(column, pd) for _, column in value.items()]
        return "DataFrame", [value.index, value.columns, *columns]
    if kind is pd.Series:
        return "Series", [value.index, value.name, _column_parts(value, pd)]
    if kind is pd.RangeIndex:
        return "RangeIndex", [range(value.start, value.stop, value.step), value.name]
    if kind is pd.MultiIndex:
        return "MultiIndex", [value.get_level_values(level) for level in range(value.nlevels)]
    if issubclass(kind, pd.Index):
        frequency = value.freqstr if kind in (pd.DatetimeIndex, pd.TimedeltaIndex) else None
        return "Index", [value.name, frequency, _column_parts(value, pd)]
    if issubclass(kind, pd.api.extensions.ExtensionArray):
        return "pandas array", [_column_parts(value, pd)]
    if kind is pd.CategoricalDtype:
        return "CategoricalDtype", [value.categories, value.ordered]
    if issubclass(kind, pd.api.extensions.ExtensionDtype):
        return "pandas dtype", [str(value)]
    if kind is pd.Timestamp:
        return "Timestamp", [value.to_datetime64(), value.tzinfo]
    if kind is pd.Timedelta:
        return "Timedelta", [value.to_timedelta64()]
    if kind is pd.Period:
        return "Period", [value.ordinal, value.freqstr]
    if kind is pd.Interval:
        return "Interval", [value.left, value.right, value.closed]
    if value is pd.NA or value is pd.NaT:
        return "NA" if value is pd.NA else "NaT", []
    return None


def _column_parts(column: Any, pd: Any) -> tuple[Any, ...]:
    """Returns the dtype (None for one of numpy's) and the items of anything one-dimensional."""
    if isinstance(column.dtype, pd.api.extensions.ExtensionDtype):
        return column.dtype, *_array_parts(column.to_numpy(dtype=object))
    return None, *_array_parts(column.to_numpy())


def _column(parts: tuple[Any, ...]) -> Any:
    dtype, items = parts[0], _array(*parts[1:])
    # Given its dtype, a Series does not turn objects into strings or dates.
    return _pandas().Series(items, dtype=items.dtype if dtype is None else dtype)


def _series(index: Any, name: Any, parts: tuple[Any, ...]) -> Any:
    series = _column(parts).set_axis(index)
    series.name = name
    return series


def _data_frame(index: Any, labels: Any, *columns: tuple[Any, ...]) -> Any:
    if not columns:
        return _pandas().DataFrame(index=index, columns=labels[:0])
    frame = _pandas().DataFrame(dict(enumerate(map(_column, columns))))
    return frame.set_axis(index).set_axis(labels, axis="columns")


def _index(name: Any, frequency: str | None, parts: tuple[Any, ...]) -> Any:
    column = _column(parts)
    index = _pandas().Index(column, dtype=column.dtype, name=name, tupleize_cols=False)
    return type(index)(index, freq=frequency) if frequency else index


def _range_index(labels: range, name: Any) -> Any:
    if len(labels) > MAX_LABELS:
        raise ValueError("the index is too long")
    return _pandas().RangeIndex.from_range(labels, name=name)


def _timestamp(utc: datetime, zone: Any) -> Any:
    stamp = _pandas().Timestamp(utc)
    return stamp if zone is None else stamp.tz_localize("UTC").tz_convert(zone)


def _pandas() -> Any:
    return import_module("pandas")


BUILDERS: dict[str, Callable[..., Any]] = {
    "dtype": _dtype,
    "ndarray": _array,
    "numpy scalar": lambda *parts: _array(*parts)[()],
    "DataFrame": _data_frame,
    "Series": _series,
    "Index": _index,
    "RangeIndex": _range_index,
    "MultiIndex": lambda *levels: _pandas().MultiIndex.from_arrays(levels),
    "pandas array": lambda parts: _column(parts).array,
    "CategoricalDtype": lambda *parts: _pandas().CategoricalDtype(*parts),
    "pandas dtype": lambda name: _pandas().api.types.pandas_dtype(str.__str__(name)),
    "Timestamp": _timestamp,
    "Timedelta": lambda value: _pandas().Timedelta(value),
    "Period": lambda ordinal, frequency: _pandas().Period(ordinal=ordinal, freq=frequency),
    "Interval": lambda *parts: _pandas().Interval(*parts),
    "NA": lambda: _pandas().NA,
    "NaT": lambda: _pandas().NaT,
}
