"""Implements `plot()`: validates its arguments and builds a chart for the page to draw."""

import math
from collections.abc import Iterable, Mapping, Sized
from itertools import islice
from typing import Any

from ..schemas import Event

KINDS = ("line", "scatter", "bar", "hist", "heatmap", "regions")
STYLES = {"line": ("dashed",), "scatter": ("ring", "cross")}
SCALES = ("linear", "log")
MAX_POINTS = 250_000
MAX_SERIES = 500
MAX_BINS = 1_000

Series = dict[str, Any]


class Chart:
    """A cell's chart. Each call to `plot` adds one series to it."""

    def __init__(self) -> None:
        self._series: list[Series] = []
        self._points = 0
        self._settings: Event = dict.fromkeys(("title", "xlabel", "ylabel", "xlim", "ylim"))
        self._settings.update(equal=False, xscale="linear")

    def event(self) -> Event | None:
        return {"type": "chart", **self._settings, "series": self._series} if self._series else None

    def plot(
        self,
        x: Any,
        y: Any = None,
        kind: str = "line",
        label: object = None,
        xlabel: object = None,
        ylabel: object = None,
        title: object = None,
        *,
        z: Any = None,
        groups: Any = None,
        style: str | None = None,
        bins: int | None = None,
        equal: bool = False,
        xscale: str = "linear",
        xlim: Any = None,
        ylim: Any = None,
    ) -> None:
        """Draw y against x. All the calls in one cell share a chart."""
        _validate_choice("kind", kind, KINDS)
        _validate_choice("xscale", xscale, SCALES)
        if kind in ("heatmap", "regions"):
            series = _grid_series(kind, x, y, z)
        else:
            series = _histogram_series(x, y, bins) if kind == "hist" else _point_series(kind, x, y)
        if groups is not None:
            series["groups"] = [_category(group) for group in _items("groups", groups)]
            _require_same_length("x", series["x"], "groups", series["groups"])
        if style is not None:
            series["style"] = _validate_choice(
                f"style of a {kind} chart", style, STYLES.get(kind, ())
            )
        settings = dict(self._settings)
        texts = {"title": title, "xlabel": xlabel, "ylabel": ylabel}
        settings.update({key: str(text) for key, text in texts.items() if text is not None})
        limits = {"xlim": xlim, "ylim": ylim}
        settings.update(
            {key: _axis_range(key, limit) for key, limit in limits.items() if limit is not None}
        )
        if equal:
            settings["equal"] = True
        if xscale != "linear":
            settings["xscale"] = xscale
        if settings["xscale"] == "log" and settings["xlim"] and settings["xlim"][0] <= 0:
            raise ValueError("plot() needs xlim to start above 0 on a logarithmic axis")
        self._add({"kind": kind, "label": None if label is None else str(label), **series})
        self._settings = settings

    def _add(self, series: Series) -> None:
        self._points += len(series["x"]) * (len(series["y"]) if "z" in series else 1)
        if self._points > MAX_POINTS:
            raise _too_many_points_error()
        if len(self._series) == MAX_SERIES:
            raise ValueError(
                f"plot() can be called at most {MAX_SERIES} times in a cell. "
                "Collect the points in lists, then plot the lists in one call."
            )
        self._series.append(series)


def _point_series(kind: str, x: Any, y: Any) -> Series:
    if y is None and isinstance(x, Mapping):
        x, y = x.keys(), x.values()
    ys = _numbers("y", x if y is None else y)
    if y is None:
        x = range(len(ys))
    xs = [_category(item) for item in _items("x", x)] if kind == "bar" else _numbers("x", x)
    _require_same_length("x", xs, "y", ys)
    return {"x": xs, "y": ys}


def _histogram_series(values: Any, y: Any, bins: int | None) -> Series:
    if y is not None:
        raise ValueError('plot() counts a histogram itself: write plot(values, kind="hist")')
    series: Series = {"x": _numbers("values", values), "y": []}
    if bins is not None:
        if not hasattr(bins, "__index__") or not 1 <= bins <= MAX_BINS:
            raise ValueError(f"plot() needs bins to be a whole number from 1 to {MAX_BINS:,}")
        series["bins"] = int(bins)
    return series


def _grid_series(kind: str, x: Any, y: Any, z: Any) -> Series:
    if z is None and (kind == "regions" or y is not None):
        raise ValueError(f'plot() needs a grid: write plot(xs, ys, kind="{kind}", z=rows)')
    rows = _items("z", x if z is None else z)
    if rows and len(rows) * len(rows[0] if isinstance(rows[0], Sized) else ()) > MAX_POINTS:
        raise _too_many_points_error()
    grid: list[list[Any]]
    if kind == "heatmap":
        grid = [_numbers(f"z[{j}]", row) for j, row in enumerate(rows)]
        if z is None:
            x, y = range(len(grid[0]) if grid else 0), range(len(grid))
        xs, ys = ([_category(item) for item in _items(*axis)] for axis in (("x", x), ("y", y)))
    else:
        grid = [[_category(c) for c in _items(f"z[{j}]", row)] for j, row in enumerate(rows)]
        xs, ys = [*_numbers("x", x)], [*_numbers("y", y)]
    _require_same_length("y", ys, "z", grid)
    for j, row in enumerate(grid):
        _require_same_length("z[0]" if z is None else "x", xs, f"z[{j}]", row)
    return {"x": xs, "y": ys, "z": grid}


def _axis_range(name: str, limit: Any) -> list[float]:
    match _numbers(name, limit):
        case [int() | float() as low, int() | float() as high] if low < high:
            return [low, high]
    raise ValueError(
        f"plot() needs {name} to be two numbers, the lower first, but has {limit!r:.40}"
    )


def _items(name: str, values: Any) -> list[Any]:
    if hasattr(values, "to_numpy"):  # Iterating over a data frame gives its column names.
        values = values.to_numpy()
    if hasattr(values, "tolist"):
        values = values.tolist()
    if isinstance(values, str | bytes) or not isinstance(values, Iterable):
        raise TypeError(f"plot() needs a list for {name}, but has {values!r:.40}")
    items = list(islice(values, MAX_POINTS + 1))
    if len(items) > MAX_POINTS:
        raise _too_many_points_error()
    return items


def _numbers(name: str, values: Any) -> list[float | None]:
    return [_number(item, name, index) for index, item in enumerate(_items(name, values))]


def _number(item: Any, name: str, index: int) -> float | None:
    """Convert an item to a number that JSON can hold, or to None for a gap in the chart."""
    if type(item) is float:
        return item if math.isfinite(item) else None
    if item is None:
        return None
    if isinstance(item, str):
        hint = ', or use kind="bar" for categories' if name == "x" else ""
        raise TypeError(
            f"plot() needs numbers, but {name}[{index}] is the text {item!r:.40}. "
            f"Convert it with float(){hint}."
        )
    if isinstance(item, list | tuple) and len(item) == 1:  # A row with a single feature.
        return _number(item[0], name, index)
    try:
        number = float(item)
    except OverflowError:
        return None
    except (TypeError, ValueError):
        raise TypeError(f"plot() needs numbers, but {name}[{index}] is {item!r:.40}") from None
    return item if type(item) is int else _number(number, name, index)


def _category(item: Any) -> str | float | None:
    if hasattr(item, "tolist"):
        item = item.tolist()
    return _number(item, "", 0) if type(item) in (int, float) else str(item)


def _require_same_length(name: str, items: list[Any], other_name: str, others: list[Any]) -> None:
    if len(items) != len(others):
        raise ValueError(
            f"plot() needs {name} and {other_name} to be the same length, "
            f"but {name} has {len(items):,} and {other_name} has {len(others):,}"
        )


def _validate_choice(name: str, value: str, allowed: tuple[str, ...]) -> str:
    if value not in allowed:
        choices = ", ".join(map(repr, allowed)) or "None"
        raise ValueError(f"plot() cannot use {value!r:.40} as the {name}. Choose from {choices}.")
    return value


def _too_many_points_error() -> ValueError:
    return ValueError(f"plot() draws at most {MAX_POINTS:,} points in a cell. Plot a sample.")
