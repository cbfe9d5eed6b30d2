"""Plain values as text for a person to read."""

from collections.abc import Iterator, Sequence
from typing import Any

from ..cells.output import printable
from .codec import Handle

MAX_LENGTH = 2_000
AROUND = 12
"""How many items of a long collection are shown, around the one that matters."""

KINDS = {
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


def kind_of(value: Any) -> str:
    if isinstance(value, Handle):
        return f"an object of type {printable(value.kind)}"
    return KINDS.get(type(value), "an object")


def brief(value: Any, longest: int = 60) -> str:
    text = ""
    for piece in _pieces(value):
        text += piece
        if len(text) > longest:
            return text[:longest] + "…"
    return text


def marked(value: Any, path: Sequence[Any] | None) -> list[str]:
    """The text before, of and after the part that `path` leads to. None marks nothing."""
    if path is None:
        return [brief(value, MAX_LENGTH), "", ""]
    if not path:
        return ["", brief(value, MAX_LENGTH), ""]
    keys = list(value) if isinstance(value, dict) else range(len(value))
    at = keys.index(path[0])

    def label(key: Any) -> str:
        return f"{brief(key)}: " if isinstance(value, dict) else ""

    def items(some: Sequence[Any]) -> list[str]:
        return [label(key) + brief(value[key], 150) for key in some]

    earlier = ["…"] * (at > AROUND) + items(keys[max(0, at - AROUND) : at])
    later = items(keys[at + 1 : at + 1 + AROUND]) + ["…"] * (len(keys) > at + 1 + AROUND)
    before, mark, after = marked(value[path[0]], path[1:])
    opening, closing = _brackets(value)
    return [
        opening + "".join(f"{each}, " for each in earlier) + label(path[0]) + before,
        mark,
        after + "".join(f", {each}" for each in later) + closing,
    ]


def _pieces(value: Any) -> Iterator[str]:
    """Like repr, but lazily, so that showing the start of a huge value is cheap."""
    if isinstance(value, list | tuple | dict | set | frozenset) and value:
        opening, closing = _brackets(value)
        yield opening
        for index, item in enumerate(value):
            yield ", " if index else ""
            yield from _pieces(item)
            if isinstance(value, dict):
                yield ": "
                yield from _pieces(value[item])
        yield closing
    elif isinstance(value, Handle):
        yield f"<{printable(value.kind)} object>"
    elif isinstance(value, int) and value.bit_length() > 4000:
        yield "<a number of over a thousand digits>"
    else:
        yield repr(value[:MAX_LENGTH] if isinstance(value, str | bytes) else value)


def _brackets(value: Any) -> tuple[str, str]:
    if isinstance(value, tuple):
        return "(", ",)" if len(value) == 1 else ")"
    return ("[", "]") if isinstance(value, list) else ("{", "}")
