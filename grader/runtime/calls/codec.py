"""Plain data as tagged JSON: the only form in which anything leaves a learner's process.

Numbers of every kind become int or float, and arrays become lists. Anything else stays behind,
and a handle stands for it. Decoding trusts nothing, and runs no code of the sender's.
"""

import json
from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from numbers import Complex, Integral, Number
from typing import Any

MAX_DEPTH = 60
MAX_ITEMS = 2_000_000
MAX_LENGTH = 12 << 20

_AS_IS = frozenset({type(None), bool, float, str})
_SCALARS = _AS_IS | {int}
_BIG = 2**63


class NotPlain(ValueError):
    """Too big or too deep to send, or not an encoding at all."""


@dataclass(frozen=True)
class Handle:
    """An object that stayed where it was made."""

    key: str
    kind: str = field(compare=False)


def encode(value: object, handle: Callable[[Any], Handle]) -> str:
    text = json.dumps(_Tagger(handle).tag(value, 0), separators=(",", ":"), check_circular=False)
    if len(text) > MAX_LENGTH:
        raise NotPlain("it is too large")
    return text


def plain(value: object, handle: Callable[[Any], Handle]) -> Any:
    """What encoding and then decoding would give."""
    return _untag(_Tagger(handle).tag(value, 0), lambda same: same, 0)


class _Tagger:
    def __init__(self, handle: Callable[[Any], Handle]) -> None:
        self.handle = handle
        self.room = MAX_ITEMS

    def tag(self, value: Any, depth: int) -> Any:
        if type(value) in _AS_IS:
            return value
        if depth > MAX_DEPTH:
            raise NotPlain("it is nested too deeply, or contains itself")
        if isinstance(value, Handle):
            return {"object": [value.key, value.kind]}
        if isinstance(value, Integral):
            # Python refuses to convert very long numbers to decimal.
            return int(value) if -_BIG < int(value) < _BIG else {"int": hex(int(value))}
        if isinstance(value, str):
            return str.__str__(value)
        if isinstance(value, bytes | bytearray):
            return {"bytes": value.hex()}
        if isinstance(value, Number):
            return self._number(value, depth)
        if isinstance(value, tuple):
            return {"tuple": self._each(value, depth)}
        if isinstance(value, Sequence):
            return self._each(value, depth)
        if isinstance(value, Mapping):
            return {"map": [self._each(value.keys(), depth), self._each(value.values(), depth)]}
        if isinstance(value, Set):
            return {"set": self._each(value, depth)}
        if hasattr(type(value), "tolist"):
            self._spend(getattr(value, "size", 0), keep=False)
            return self.tag(value.tolist(), depth + 1)
        return self.tag(self.handle(value), depth)

    def _number(self, value: Any, depth: int) -> Any:
        if getattr(value, "denominator", None) == 1:
            return self.tag(value.numerator, depth)
        if isinstance(value, Complex) and value.imag:
            return {"complex": [float(value.real), float(value.imag)]}
        try:
            return float(value.real)
        except (OverflowError, ValueError):
            return float("nan")

    def _each(self, items: Any, depth: int) -> list[Any]:
        self._spend(len(items))
        return [item if type(item) in _AS_IS else self.tag(item, depth + 1) for item in items]

    def _spend(self, items: int, keep: bool = True) -> None:
        if items > self.room:
            raise NotPlain("it is too large")
        self.room -= items if keep else 0


def decode(text: str | bytes, resolve: Callable[[Handle], object] = lambda handle: handle) -> Any:
    if len(text) > MAX_LENGTH:
        raise NotPlain("it is too large")
    try:
        return _untag(json.loads(text), resolve, 0)
    except (ValueError, TypeError, OverflowError, RecursionError) as error:
        raise NotPlain("it is not plain data") from error


def _untag(data: Any, resolve: Callable[[Handle], object], depth: int) -> Any:
    if type(data) in _SCALARS:
        return data
    # A tag adds levels of its own.
    if depth > 3 * MAX_DEPTH + 3:
        raise ValueError
    if type(data) is list:
        return [x if type(x) in _SCALARS else _untag(x, resolve, depth + 1) for x in data]
    [(tag, content)] = data.items()
    match tag, _untag(content, resolve, depth + 1):
        case "tuple", list(items):
            return tuple(items)
        case "set", list(items):
            return set(_keys(items))
        case "map", [list(keys), list(values)]:
            return dict(zip(_keys(keys), values, strict=True))
        case "int", str(digits):
            return int(digits, 16)
        case "bytes", str(digits):
            return bytes.fromhex(digits)
        case "complex", [float(real), float(imaginary)]:
            return complex(real, imaginary)
        case "object", [str(key), str(kind)]:
            return resolve(Handle(key, kind[:80]))
    raise ValueError


def _keys(items: list[Any]) -> list[Any]:
    keys = [_frozen(item) for item in items]
    # Keys made to share a hash would take quadratic time to store.
    if len(keys) > 2 * len(set(map(hash, keys))) + 1000:
        raise ValueError
    return keys


def _frozen(item: Any) -> Any:
    if isinstance(item, set):
        return frozenset(item)
    return tuple(map(_frozen, item)) if isinstance(item, list | tuple) else item
