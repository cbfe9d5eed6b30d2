"""Compares two plain values, and finds the first place where they differ."""

import cmath
from dataclasses import dataclass
from typing import Any

from .format import describe_type, short_repr

TOLERANCE = 1e-6
"""The default relative tolerance. The absolute tolerance, used near zero, is a thousandth of it."""

NUMBER_TYPES = (int, float, complex)


@dataclass(frozen=True)
class Difference:
    path: tuple[Any, ...]
    """The indexes and keys that lead to the differing part."""
    reason: str

    def __str__(self) -> str:
        place = "".join(f"[{short_repr(step)}]" for step in self.path)
        return f"At {place}: {self.reason}." if place else f"{_capitalise(self.reason)}."


def find_difference(
    expected: Any, returned: Any, tolerance: float = TOLERANCE
) -> Difference | None:
    """Returns the first difference, or None if the two values count as the same answer."""
    if isinstance(expected, NUMBER_TYPES) and isinstance(returned, NUMBER_TYPES):
        return (
            None if _numbers_match(expected, returned, tolerance) else _mismatch(expected, returned)
        )
    if isinstance(expected, list | tuple) and isinstance(returned, list | tuple):
        if len(expected) != len(returned):
            return Difference((), f"expected a length of {len(expected)}, not {len(returned)}")
        return _compare_items(range(len(expected)), expected, returned, tolerance)
    if isinstance(expected, dict) and isinstance(returned, dict):
        return _compare_members("key", expected, returned) or _compare_items(
            expected, expected, returned, tolerance
        )
    if isinstance(expected, set) and isinstance(returned, set):
        return _compare_members("item", expected, returned)
    if type(expected) is not type(returned):
        return Difference((), f"expected {describe_type(expected)}, not {describe_type(returned)}")
    return None if expected == returned else _mismatch(expected, returned)


def _numbers_match(expected: complex, returned: complex, tolerance: float) -> bool:
    if expected == returned:
        return True
    # Integers must match exactly, however large they are.
    if isinstance(expected, int) and (isinstance(returned, int) or abs(expected) > 2**53):
        return False
    try:
        if isinstance(expected, int) and abs(expected - returned) >= 0.5:
            return False
        return cmath.isclose(expected, returned, rel_tol=tolerance, abs_tol=tolerance / 1000)
    except OverflowError:
        return False


def _compare_items(keys: Any, expected: Any, returned: Any, tolerance: float) -> Difference | None:
    for key in keys:
        wanted, got = expected[key], returned[key]
        if type(wanted) is float and wanted == got:
            continue
        if found := find_difference(wanted, got, tolerance):
            return Difference((key, *found.path), found.reason)
    return None


def _compare_members(noun: str, expected: Any, returned: Any) -> Difference | None:
    for member in expected:
        if member not in returned or member != member:
            return Difference((), f"the {noun} {short_repr(member)} is missing")
    for member in returned:
        if member not in expected:
            return Difference((), f"the {noun} {short_repr(member)} should not be there")
    return None


def _mismatch(expected: Any, returned: Any) -> Difference:
    return Difference((), f"expected {short_repr(expected)}, not {short_repr(returned)}")


def _capitalise(text: str) -> str:
    return text[:1].upper() + text[1:]
