"""Formats plain values as text for a person to read."""

from collections.abc import Iterator, Sequence
from typing import Any

from ..cells.output import printable
from .codec import Handle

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
}


def describe_type(value: Any) -> str:
    """Names a value's type for a beginner, as in "a list"."""
    if isinstance(value, Handle):
        return f"an object of type {printable(value.type_name)}"
    return TYPE_DESCRIPTIONS.get(type(value), "an object")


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
    keys = list(value) if isinstance(value, dict) else range(len(value))
    index = keys.index(path[0])

    def label(key: Any) -> str:
        return f"{short_repr(key)}: " if isinstance(value, dict) else ""

    def items(shown_keys: Sequence[Any]) -> list[str]:
        return [label(key) + short_repr(value[key], 150) for key in shown_keys]

    start = max(0, index - CONTEXT_ITEMS)
    earlier = ["…"] * (start > 0) + items(keys[start:index])
    end = index + 1 + CONTEXT_ITEMS
    later = items(keys[index + 1 : end]) + ["…"] * (len(keys) > end)
    before, part, after = split_at_path(value[path[0]], path[1:])
    opening, closing = _brackets(value)
    return [
        opening + "".join(f"{each}, " for each in earlier) + label(path[0]) + before,
        part,
        after + "".join(f", {each}" for each in later) + closing,
    ]


def _repr_pieces(value: Any) -> Iterator[str]:
    """Yields the repr piece by piece, so that showing the start of a huge value is cheap."""
    if isinstance(value, list | tuple | dict | set | frozenset) and value:
        opening, closing = _brackets(value)
        yield opening
        for index, item in enumerate(value):
            yield ", " if index else ""
            yield from _repr_pieces(item)
            if isinstance(value, dict):
                yield ": "
                yield from _repr_pieces(value[item])
        yield closing
    elif isinstance(value, Handle):
        yield f"<{printable(value.type_name)} object>"
    elif isinstance(value, int) and value.bit_length() > 4000:
        yield "<a number of over a thousand digits>"
    else:
        yield repr(value[:MAX_LENGTH] if isinstance(value, str | bytes) else value)


def _brackets(value: Any) -> tuple[str, str]:
    if isinstance(value, tuple):
        return "(", ",)" if len(value) == 1 else ")"
    return ("[", "]") if isinstance(value, list) else ("{", "}")
