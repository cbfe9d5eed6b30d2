"""Values as events: data frames as tables, figures as images, and the rest by repr().

pandas and matplotlib are looked for among the modules that a cell has imported, never imported.
"""

import binascii
import io
import os
import sys
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from typing import Any

from ..schemas import Event
from .output import printable

MAX_VALUE = 10_000
MAX_ROWS = 20
MAX_COLUMNS = 20
MAX_PNG = 2_000_000
BACKEND = f"module://{__package__}.matplotlib_backend"

on_show: ContextVar[Callable[[], None]] = ContextVar("on_show", default=lambda: None)
"""What pyplot.show() does."""


def event_for(value: object) -> Event | None:
    """How to show a value; None for one that is not worth showing."""
    if _is(value, "pandas", "DataFrame"):
        return _table(value)
    if _is(value, "matplotlib.figure", "Figure"):
        return _image(value)
    if value is None or _is_part_of_a_figure(value):
        return None
    return {"type": "value", "text": _cut(repr(value), MAX_VALUE)}


def capture_figures() -> None:
    """Have pyplot draw for the page, whether it is imported already or later."""
    if os.environ.get("MPLBACKEND") != BACKEND:
        os.environ["MPLBACKEND"] = BACKEND
        if matplotlib := sys.modules.get("matplotlib"):
            matplotlib.use(BACKEND)


def open_figures() -> Iterator[Event]:
    """The figures that pyplot holds, each closed as it is taken."""
    pyplot: Any = sys.modules.get("matplotlib.pyplot")
    for number in pyplot.get_fignums() if pyplot else ():
        figure = pyplot.figure(number)
        if figure.axes:
            yield _image(figure)
        pyplot.close(figure)


def _is(value: object, module: str, name: str) -> bool:
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


def _is_part_of_a_figure(value: Any, depth: int = 2) -> bool:
    """Whether this is what a drawing call returns, whose repr() is a memory address."""
    if "matplotlib" not in sys.modules:
        return False
    if _is(value, "numpy", "ndarray") and value.dtype == object:
        value = list(value.flat[:3])
    if type(value) in (list, tuple) and depth:
        return any(_is_part_of_a_figure(item, depth - 1) for item in value[:3])
    return any(kind.__module__.startswith("matplotlib.") for kind in type(value).__mro__)


def _image(figure: Any) -> Event:
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close(figure)
    png = io.BytesIO()
    figure.savefig(png, format="png", bbox_inches="tight")
    if png.tell() > MAX_PNG:
        return {
            "type": "notice",
            "text": "This figure is too large to show. Lower its size or dpi.",
        }
    encoded = binascii.b2a_base64(png.getvalue(), newline=False).decode()
    return {"type": "image", "png": encoded, "alt": _alternative(figure)}


def _alternative(figure: Any) -> str:
    parts = [text.get_text() for text in figure.texts]
    for axes in figure.axes:
        against = " against ".join(filter(None, (axes.get_ylabel(), axes.get_xlabel())))
        parts.append(": ".join(filter(None, (axes.get_title(), against))))
    return _cut("; ".join(filter(None, parts)), 300) or "A figure"


def _table(frame: Any) -> Event:
    rows, columns = _ends(frame.shape[0], MAX_ROWS), _ends(frame.shape[1], MAX_COLUMNS)

    def cell(row: int | None, column: int | None) -> str:
        return "…" if row is None or column is None else _text(frame.iat[row, column])

    text = frame.to_string(
        max_rows=MAX_ROWS, max_cols=MAX_COLUMNS, max_colwidth=80, show_dimensions="truncate"
    )
    return {
        "type": "table",
        "columns": ["…" if i is None else _text(frame.columns[i]) for i in columns],
        "index": ["…" if i is None else _text(frame.index[i]) for i in rows],
        "rows": [[cell(row, column) for column in columns] for row in rows],
        "text": printable(text),
    }


def _ends(count: int, limit: int) -> list[int | None]:
    """Positions to show, with None where some are left out."""
    if count <= limit:
        return list(range(count))
    return [*range(limit // 2), None, *range(count - limit // 2, count)]


def _text(value: object) -> str:
    if isinstance(value, tuple):  # One label of a MultiIndex.
        return ", ".join(map(_text, value))
    if isinstance(value, float):
        value = round(float(value), 6) if abs(value) >= 1e-3 else float(f"{value:.6g}")
    return _cut(str(value), 80)


def _cut(text: str, limit: int) -> str:
    return printable(text if len(text) <= limit else text[:limit] + "…")
