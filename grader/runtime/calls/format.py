"""Formats plain values as text for a person to read."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime, time, timedelta
from typing import Any

from ..cells.output import printable
from .values import ARRAY, Handle, Label, LabelledList, LabelledTable, label_key, plain_type

MAX_LENGTH = 2_000
CONTEXT_ITEMS = 12
"""How many items of a long collection are shown on each side of the item that differs."""

TYPE_DESCRIPTIONS = {
    bool: "True or False",
    int: "a number",
    float: "a number",
    complex: "a complex number",
    str: "a string",
    bytes: "bytes",
    list: "a list",
    tuple: "a tuple",
    dict: "a dictionary",
    set: "a set",
    type(None): "None",
    date: "a date",
    time: "a time",
    datetime: "a datetime",
    timedelta: "a timedelta",
    LabelledList: "a Series",
    LabelledTable: "a DataFrame",
}


def describe_type(value: Any) -> str:
    """Names a value's type for a beginner, as in "a list"."""
    if isinstance(value, Handle):
        return f"an object of type {printable(value.type_name)}"
    return TYPE_DESCRIPTIONS.get(plain_type(value), "an object")


def describe_exact_type(value: Any) -> str:
    """Names a value's type as Python does, as in "an int"."""
    if value is None or isinstance(value, Handle | LabelledList | LabelledTable):
        return describe_type(value)
    name = "array" if type(value).__name__ == ARRAY else type(value).__name__
    return f"{'an' if name[0] in 'aeioAEIO' else 'a'} {name}"


def short_repr(value: Any, max_length: int = 60) -> str:
    """Returns the repr of a value, cut to `max_length` characters."""
    text = ""
    for piece in _repr_pieces(value):
        text += piece
        if len(text) > max_length:
            return text[:max_length] + "…"
    return text


def split_at_path(value: Any, path: Sequence[Any] | None) -> list[str]:
    """Formats a value in three pieces: before, at and after the part that `path` leads to.

    If `path` is None, the first piece holds all the text.
    """
    if path is None:
        return [short_repr(value, MAX_LENGTH), "", ""]
    if not path:
        return ["", short_repr(value, MAX_LENGTH), ""]
    opening, closing = _brackets(value)
    entries = list(_entries(value))
    index = _position(value, entries, path[0])

    def label(key: Any) -> str:
        return f"{short_repr(key)}: " if _has_keys(value) else ""

    def items(shown: Sequence[tuple[Any, Any]]) -> list[str]:
        return [label(key) + short_repr(item, 150) for key, item in shown]

    start = max(0, index - CONTEXT_ITEMS)
    earlier = ["…"] * (start > 0) + items(entries[start:index])
    end = index + 1 + CONTEXT_ITEMS
    later = items(entries[index + 1 : end]) + ["…"] * (len(entries) > end)
    key, item = entries[index]
    before, part, after = split_at_path(item, path[1:])
    return [
        opening + "".join(f"{each}, " for each in earlier) + label(key) + before,
        part,
        after + "".join(f", {each}" for each in later) + closing,
    ]


class _Column(LabelledList):
    """A column of a table, which is shown without the word "Series"."""


def _has_keys(value: Any) -> bool:
    return isinstance(value, dict | LabelledList | LabelledTable)


def _entries(value: Any) -> Iterable[tuple[Any, Any]]:
    """Returns the items of a collection, each with its key, label or index."""
    if isinstance(value, LabelledTable):
        return ((name, _Column(value.rows, column)) for name, column in _entries(value.columns))
    if isinstance(value, LabelledList):
        return zip(value.labels, value, strict=True)
    return value.items() if isinstance(value, dict) else enumerate(value)


def _position(value: Any, entries: list[tuple[Any, Any]], step: Any) -> int:
    if not isinstance(step, Label):
        return list(value).index(step) if isinstance(value, dict) else int(step)
    if step.position is not None:
        return step.position
    return [label_key(key) for key, _ in entries].index(step.label)


def _repr_pieces(value: Any) -> Iterator[str]:
    """Yields the repr piece by piece, so that showing the start of a huge value is cheap."""
    is_collection = isinstance(value, list | tuple | dict | set | frozenset) and value
    if is_collection or isinstance(value, LabelledList | LabelledTable):
        opening, closing = _brackets(value)
        yield opening
        for index, (key, item) in enumerate(_entries(value)):
            yield ", " if index else ""
            if _has_keys(value):
                yield from _repr_pieces(key)
                yield ": "
            yield from _repr_pieces(item)
        yield closing
    elif isinstance(value, Handle):
        yield f"<{printable(value.type_name)} object>"
    elif isinstance(value, int) and value.bit_length() > 4000:
        yield "<a number of over a thousand digits>"
    elif isinstance(value, date | time | timedelta):
        yield repr(value).replace("datetime.", "")
    else:
        yield repr(value[:MAX_LENGTH] if isinstance(value, str | bytes) else value)


def _brackets(value: Any) -> tuple[str, str]:
    if type(value) in (LabelledList, LabelledTable):
        return "Series({" if isinstance(value, list) else "DataFrame({", "})"
    if isinstance(value, _Column):
        return "{", "}"
    if isinstance(value, tuple):
        return "(", ",)" if len(value) == 1 else ")"
    return ("[", "]") if isinstance(value, list) else ("{", "}")
