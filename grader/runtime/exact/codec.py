"""Converts values to JSON data and back, keeping their exact types.

None, booleans, strings, floats and small integers stand for themselves. Any other value is split
into simpler parts, and becomes `[tag, *parts]`. What is not a value, including an instance of a
subclass, is left to the caller, who represents it by a JSON object.

Decoding treats its input as untrusted. A tag can only select one of the functions in `FORMATS`.
"""

from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date, datetime, time, timedelta, timezone
from decimal import Decimal
from fractions import Fraction
from itertools import chain
from pathlib import PosixPath, PurePosixPath, PureWindowsPath
from types import EllipsisType, MappingProxyType, NotImplementedType
from typing import Any, NamedTuple, NoReturn
from uuid import UUID
from zoneinfo import ZoneInfo

from . import arrays

JSON_SCALARS = frozenset({type(None), bool, int, float, str})
MAX_JSON_INT = 2**63
MAX_FRACTION_BITS = 100_000


class NotEncodable(ValueError):
    """Something is not a value, or some data is not a valid encoding."""


class Format(NamedTuple):
    split: Callable[[Any], Iterable[Any]]
    """Returns a value's parts."""
    build: Callable[..., Any]
    """Makes the value from its parts."""


def _fields(kind: Callable[..., Any], names: str) -> Format:
    """Returns the format of a type whose constructor takes these attributes, in order."""
    return Format(lambda value: [getattr(value, name) for name in names.split()], kind)


def _clock(kind: Callable[..., Any], names: str) -> Format:
    fields = _fields(kind, f"fold {names} hour minute second microsecond tzinfo")
    return Format(fields.split, lambda fold, *parts: kind(*parts, fold=fold))


def _text(kind: Callable[[str], Any]) -> Format:
    return Format(lambda value: [str(value)], lambda text: kind(str.__str__(text)))


def _flatten(mapping: Mapping[Any, Any]) -> Iterable[Any]:
    return chain.from_iterable(mapping.items())


def _dict(*parts: Any) -> dict[Any, Any]:
    return dict(zip(_keys(parts[::2]), parts[1::2], strict=True))


def _keys(keys: Sequence[Any]) -> Sequence[Any]:
    # Keys that were chosen to have the same hash would take quadratic time to store.
    if len(keys) > 1000 and len(keys) > 20 * len(set(map(hash, keys))):
        raise ValueError("too many keys have the same hash")
    return keys


def _fraction(numerator: int, denominator: int) -> Fraction:
    # Reducing a fraction takes quadratic time.
    if min(numerator.bit_length(), denominator.bit_length()) > MAX_FRACTION_BITS:
        raise ValueError("the fraction is too large")
    return Fraction(numerator, denominator)


FORMATS: dict[type, Format] = {
    # Python refuses to convert very long numbers to decimal.
    int: Format(lambda value: [hex(value)], lambda digits: int(digits, 16)),
    complex: _fields(complex, "real imag"),
    Decimal: _text(Decimal),
    Fraction: _fields(_fraction, "numerator denominator"),
    bytes: Format(lambda value: [value.hex()], bytes.fromhex),
    bytearray: Format(lambda value: [value.hex()], bytearray.fromhex),
    list: Format(iter, lambda *items: list(items)),
    tuple: Format(iter, lambda *items: items),
    set: Format(iter, lambda *items: set(_keys(items))),
    frozenset: Format(iter, lambda *items: frozenset(_keys(items))),
    deque: Format(lambda value: [value.maxlen, *value], lambda size, *items: deque(items, size)),
    dict: Format(_flatten, _dict),
    OrderedDict: Format(_flatten, lambda *parts: OrderedDict(_dict(*parts))),
    Counter: Format(_flatten, lambda *parts: Counter(_dict(*parts))),
    defaultdict: Format(
        lambda value: [value.default_factory, *_flatten(value)],
        lambda factory, *parts: defaultdict(factory, _dict(*parts)),
    ),
    MappingProxyType: Format(_flatten, lambda *parts: MappingProxyType(_dict(*parts))),
    type({}.keys()): Format(iter, lambda *keys: dict.fromkeys(_keys(keys)).keys()),
    type({}.values()): Format(iter, lambda *values: dict(enumerate(values)).values()),
    type({}.items()): Format(chain.from_iterable, lambda *parts: _dict(*parts).items()),
    range: _fields(range, "start stop step"),
    slice: _fields(slice, "start stop step"),
    EllipsisType: _fields(EllipsisType, ""),
    NotImplementedType: _fields(NotImplementedType, ""),
    date: _fields(date, "year month day"),
    time: _clock(time, ""),
    datetime: _clock(datetime, "year month day"),
    timedelta: _fields(timedelta, "days seconds microseconds"),
    timezone: Format(lambda value: value.__getinitargs__(), timezone),
    ZoneInfo: _fields(ZoneInfo, "key"),
    PosixPath: _text(PosixPath),
    PurePosixPath: _text(PurePosixPath),
    PureWindowsPath: _text(PureWindowsPath),
    UUID: _text(UUID),
}
_BUILDERS = {kind.__name__: each.build for kind, each in FORMATS.items()} | arrays.BUILDERS


def split(value: Any) -> tuple[str, Iterable[Any]] | None:
    """Returns the tag and parts of a value that JSON cannot hold, or None for any other object."""
    kind = type(value)
    if known := FORMATS.get(kind):
        return kind.__name__, known.split(value)
    return arrays.split(value)


def build(tag: str, parts: Sequence[Any]) -> Any:
    """Returns the value that `split` took apart."""
    return _BUILDERS[tag](*parts)


def is_scalar(value: Any) -> bool:
    """True if JSON holds the value as it is."""
    kind = type(value)
    return -MAX_JSON_INT < value < MAX_JSON_INT if kind is int else kind in JSON_SCALARS


def refuse(value: object) -> NoReturn:
    raise NotEncodable(f"a {type(value).__name__} is not a value")


def encode(value: Any, encode_object: Callable[[Any], dict[str, Any]] = refuse) -> Any:
    """Returns JSON data for a value. `encode_object` is called for whatever is not a value."""

    def convert(value: Any) -> Any:
        if is_scalar(value):
            return value
        if tagged := split(value):
            return [tagged[0], *map(convert, tagged[1])]
        return encode_object(value)

    try:
        return convert(value)
    except RecursionError:
        raise NotEncodable("it is nested too deeply, or contains itself") from None


def decode(data: Any, decode_object: Callable[[dict[str, Any]], Any] = refuse) -> Any:
    """Returns the value for untrusted JSON data. `decode_object` is called for each JSON object."""

    def convert(data: Any) -> Any:
        if type(data) is list:
            return build(data[0], [x if type(x) in JSON_SCALARS else convert(x) for x in data[1:]])
        return decode_object(data) if type(data) is dict else data

    try:
        return convert(data)
    except Exception as error:  # Each constructor has its own ways to refuse its arguments.
        raise NotEncodable("it is not a valid value") from error
