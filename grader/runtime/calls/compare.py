"""Whether two plain values are the same answer, and if not, where they first differ."""

import cmath
from dataclasses import dataclass
from typing import Any

from .format import brief, kind_of

TOLERANCE = 1e-6
"""Relative. Near zero, a thousandth of it is allowed absolutely."""

NUMBER = (int, float, complex)


@dataclass(frozen=True)
class Difference:
    path: tuple[Any, ...]
    """The indexes and keys that lead to it."""
    reason: str

    def __str__(self) -> str:
        place = "".join(f"[{brief(step)}]" for step in self.path)
        return f"At {place}: {self.reason}." if place else f"{_capital(self.reason)}."


def difference(expected: Any, returned: Any, tolerance: float = TOLERANCE) -> Difference | None:
    if isinstance(expected, NUMBER) and isinstance(returned, NUMBER):
        return None if _close(expected, returned, tolerance) else _unlike(expected, returned)
    if isinstance(expected, list | tuple) and isinstance(returned, list | tuple):
        if len(expected) != len(returned):
            return Difference((), f"expected a length of {len(expected)}, not {len(returned)}")
        return _first(range(len(expected)), expected, returned, tolerance)
    if isinstance(expected, dict) and isinstance(returned, dict):
        return _members("key", expected, returned) or _first(
            expected, expected, returned, tolerance
        )
    if isinstance(expected, set) and isinstance(returned, set):
        return _members("item", expected, returned)
    if type(expected) is not type(returned):
        return Difference((), f"expected {kind_of(expected)}, not {kind_of(returned)}")
    return None if expected == returned else _unlike(expected, returned)


def _close(expected: complex, returned: complex, tolerance: float) -> bool:
    if expected == returned:
        return True
    # Whole numbers are exact, however large.
    if isinstance(expected, int) and (isinstance(returned, int) or abs(expected) > 2**53):
        return False
    try:
        if isinstance(expected, int) and abs(expected - returned) >= 0.5:
            return False
        return cmath.isclose(expected, returned, rel_tol=tolerance, abs_tol=tolerance / 1000)
    except OverflowError:
        return False


def _first(keys: Any, expected: Any, returned: Any, tolerance: float) -> Difference | None:
    for key in keys:
        wanted, got = expected[key], returned[key]
        if type(wanted) is float and wanted == got:
            continue
        if found := difference(wanted, got, tolerance):
            return Difference((key, *found.path), found.reason)
    return None


def _members(noun: str, expected: Any, returned: Any) -> Difference | None:
    for member in expected:
        if member not in returned or member != member:
            return Difference((), f"the {noun} {brief(member)} is missing")
    for member in returned:
        if member not in expected:
            return Difference((), f"the {noun} {brief(member)} should not be there")
    return None


def _unlike(expected: Any, returned: Any) -> Difference:
    return Difference((), f"expected {brief(expected)}, not {brief(returned)}")


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
