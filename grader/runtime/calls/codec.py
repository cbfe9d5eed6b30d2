"""Encodes values as tagged JSON, the only form in which a value leaves a learner's process.

Plain data is None, booleans, numbers, strings, bytes, and lists, tuples, sets and dictionaries of
these. Real numbers of every type become int or float, and arrays become lists. Any other object
stays in its process, and a `Handle` is sent in its place. Decoding treats its input as untrusted,
and never runs code from the sender.
"""

import json
from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from numbers import Complex, Integral, Number
from typing import Any

MAX_DEPTH = 60
MAX_ITEMS = 2_000_000
MAX_LENGTH = 12 << 20

_JSON_SCALARS = frozenset({type(None), bool, float, str})
_SCALARS = _JSON_SCALARS | {int}
_MAX_DECIMAL = 2**63


class NotPlain(ValueError):
    """A value is too large or too deep to encode, or some text is not a valid encoding."""


@dataclass(frozen=True)
class Handle:
    """A reference to an object that stays in the process where it was created."""

    key: str
    type_name: str = field(compare=False)


def encode(value: object, get_handle: Callable[[Any], Handle]) -> str:
    """Encodes a value. `get_handle` is called for each object that is not plain data."""
    text = json.dumps(
        _Tagger(get_handle).tag(value, 0), separators=(",", ":"), check_circular=False
    )
    if len(text) > MAX_LENGTH:
        raise NotPlain("it is too large")
    return text


def to_plain(value: object, get_handle: Callable[[Any], Handle]) -> Any:
    """Returns the same value as encoding and then decoding would, without making the text."""
    return _untag(_Tagger(get_handle).tag(value, 0), lambda same: same, 0)


class _Tagger:
    """Converts a value to what JSON can hold. Other types become `{TAG: content}`."""

    def __init__(self, get_handle: Callable[[Any], Handle]) -> None:
        self.get_handle = get_handle
        self.items_remaining = MAX_ITEMS

    def tag(self, value: Any, depth: int) -> Any:
        if type(value) in _JSON_SCALARS:
            return value
        if depth > MAX_DEPTH:
            raise NotPlain("it is nested too deeply, or contains itself")
        if isinstance(value, Handle):
            return {"object": [value.key, value.type_name]}
        if isinstance(value, Integral):
            # Python refuses to convert very long numbers to decimal.
            return (
                int(value)
                if -_MAX_DECIMAL < int(value) < _MAX_DECIMAL
                else {"int": hex(int(value))}
            )
        if isinstance(value, str):
            return str.__str__(value)
        if isinstance(value, bytes | bytearray):
            return {"bytes": value.hex()}
        if isinstance(value, Number):
            return self._tag_number(value, depth)
        if isinstance(value, tuple):
            return {"tuple": self._tag_items(value, depth)}
        if isinstance(value, Sequence):
            return self._tag_items(value, depth)
        if isinstance(value, Mapping):
            return {
                "map": [
                    self._tag_items(value.keys(), depth),
                    self._tag_items(value.values(), depth),
                ]
            }
        if isinstance(value, Set):
            return {"set": self._tag_items(value, depth)}
        if hasattr(type(value), "tolist"):
            self._require_items(getattr(value, "size", 0))
            return self.tag(value.tolist(), depth + 1)
        return self.tag(self.get_handle(value), depth)

    def _tag_number(self, value: Any, depth: int) -> Any:
        if getattr(value, "denominator", None) == 1:
            return self.tag(value.numerator, depth)
        if isinstance(value, Complex) and value.imag:
            return {"complex": [float(value.real), float(value.imag)]}
        try:
            return float(value.real)
        except (OverflowError, ValueError):
            return float("nan")

    def _tag_items(self, items: Any, depth: int) -> list[Any]:
        count = len(items)
        self._require_items(count)
        self.items_remaining -= count
        return [
            item if type(item) in _JSON_SCALARS else self.tag(item, depth + 1) for item in items
        ]

    def _require_items(self, count: int) -> None:
        if count > self.items_remaining:
            raise NotPlain("it is too large")


def decode(text: str | bytes, resolve: Callable[[Handle], object] = lambda handle: handle) -> Any:
    """Decodes untrusted text, replacing each handle with `resolve(handle)`. Raises NotPlain."""
    if len(text) > MAX_LENGTH:
        raise NotPlain("it is too large")
    try:
        return _untag(json.loads(text), resolve, 0)
    except (ValueError, TypeError, OverflowError, RecursionError) as error:
        raise NotPlain("it is not plain data") from error


def _untag(data: Any, resolve: Callable[[Handle], object], depth: int) -> Any:
    if type(data) in _SCALARS:
        return data
    # Each level of the value can take three levels of JSON, because of its tag.
    if depth > 3 * MAX_DEPTH + 3:
        raise ValueError
    if type(data) is list:
        return [x if type(x) in _SCALARS else _untag(x, resolve, depth + 1) for x in data]
    [(tag, content)] = data.items()
    match tag, _untag(content, resolve, depth + 1):
        case "tuple", list(items):
            return tuple(items)
        case "set", list(items):
            return set(_hashable_keys(items))
        case "map", [list(keys), list(values)]:
            return dict(zip(_hashable_keys(keys), values, strict=True))
        case "int", str(digits):
            return int(digits, 16)
        case "bytes", str(digits):
            return bytes.fromhex(digits)
        case "complex", [float(real), float(imaginary)]:
            return complex(real, imaginary)
        case "object", [str(key), str(type_name)]:
            return resolve(Handle(key, type_name[:80]))
    raise ValueError


def _hashable_keys(items: list[Any]) -> list[Any]:
    keys = [_freeze(item) for item in items]
    # Keys that were chosen to have the same hash would take quadratic time to store.
    if len(keys) > 2 * len(set(map(hash, keys))) + 1000:
        raise ValueError
    return keys


def _freeze(item: Any) -> Any:
    if isinstance(item, set):
        return frozenset(item)
    return tuple(map(_freeze, item)) if isinstance(item, list | tuple) else item
