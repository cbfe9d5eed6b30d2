"""How an author declares a check."""

import inspect
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from grader.api.rng import Rng
from grader.runtime.calls.compare import TOLERANCE
from grader.runtime.calls.format import kind_of

CheckFunction = Callable[[Any, Rng], object]


@dataclass(frozen=True)
class Bound:
    limit: float
    upper: bool
    relative: bool

    def holds(self, score: object, solution: float) -> bool:
        if not isinstance(score, int | float):
            return False
        return score <= self._limit(solution) if self.upper else score >= self._limit(solution)

    def words(self, solution: float) -> str:
        return f"at {'most' if self.upper else 'least'} {self._limit(solution):.4g}"

    def _limit(self, solution: float) -> float:
        return self.limit * solution if self.relative else self.limit


def at_least(limit: float, *, relative: bool = False) -> Bound:
    """The score must reach `limit`, or with `relative`, that multiple of the solution's."""
    return Bound(limit, upper=False, relative=relative)


def at_most(limit: float, *, relative: bool = False) -> Bound:
    """The score must not pass `limit`, or with `relative`, that multiple of the solution's."""
    return Bound(limit, upper=True, relative=relative)


@dataclass(frozen=True, eq=False)
class CheckDefinition:
    title: str
    function: CheckFunction
    cases: int
    weight: float
    tolerance: float
    seconds: float
    expect: Bound | None
    slowdown: float | None

    @property
    def name(self) -> str:
        return self.function.__name__

    @property
    def line(self) -> int:
        return self.function.__code__.co_firstlineno


def check(
    title: str,
    *,
    cases: int | None = None,
    weight: float = 1,
    tolerance: float = TOLERANCE,
    seconds: float | None = None,
    expect: Bound | None = None,
    slowdown: float | None = None,
) -> Callable[[CheckFunction], CheckDefinition]:
    """Makes `function(code, rng)` a check. See docs/exercises.md."""
    if not isinstance(title, str) or not title.strip():
        raise TypeError('a check needs a title, as in @check("Finds the mean")')
    if expect is not None and not isinstance(expect, Bound):
        raise TypeError("expect takes at_least(...) or at_most(...)")
    if cases is None:
        cases = 1 if expect or slowdown else 10
    if seconds is None:
        seconds = 10 if expect else 3
    if not isinstance(cases, int):
        raise TypeError(f"cases must be a whole number, not {cases!r}")
    amounts = {"cases": cases, "weight": weight, "seconds": seconds, "slowdown": slowdown}
    for name, amount in amounts.items():
        if amount is not None and not 0 < amount < math.inf:
            raise ValueError(f"{name} must be more than 0, not {amount!r}")
    if not tolerance >= 0:
        raise ValueError(f"tolerance must be 0 or more, not {tolerance!r}")

    def declare(function: CheckFunction) -> CheckDefinition:
        try:
            inspect.signature(function, follow_wrapped=False).bind("code", "rng")
        except TypeError:
            raise TypeError("a check takes (code, rng)") from None
        return CheckDefinition(title, function, cases, weight, tolerance, seconds, expect, slowdown)

    return declare


def accuracy(predicted: Any, actual: Sequence[object]) -> float:
    return sum(bool(p == a) for p, a in _pairs(predicted, actual)) / len(actual)


def mean_squared_error(predicted: Any, actual: Sequence[float]) -> float:
    pairs = _pairs(predicted, actual)
    if not all(isinstance(p, int | float) and math.isfinite(p) for p, _ in pairs):
        raise AssertionError("Each prediction must be one finite number.")
    return float(sum((p - a) ** 2 for p, a in pairs)) / len(actual)


def _pairs(predicted: Any, actual: Sequence[Any]) -> list[tuple[Any, Any]]:
    if not isinstance(predicted, list | tuple):
        raise AssertionError(f"Expected a list of predictions, not {kind_of(predicted)}.")
    if len(predicted) != len(actual):
        raise AssertionError(f"Expected {len(actual)} predictions, not {len(predicted)}.")
    return list(zip(predicted, actual, strict=True))
