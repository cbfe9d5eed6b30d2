"""What scored checks use: the bound that a score must meet, and two common scores."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from grader.runtime.calls.format import describe_type


@dataclass(frozen=True)
class Bound:
    """An upper or lower limit on a score. `at_least` and `at_most` create one."""

    limit: float
    upper: bool
    relative: bool

    def is_met(self, score: object, solution_score: float) -> bool:
        if not isinstance(score, int | float):
            return False
        limit = self._absolute_limit(solution_score)
        return score <= limit if self.upper else score >= limit

    def describe(self, solution_score: float) -> str:
        return f"at {'most' if self.upper else 'least'} {self._absolute_limit(solution_score):.4g}"

    def _absolute_limit(self, solution_score: float) -> float:
        return self.limit * solution_score if self.relative else self.limit


def at_least(limit: float, *, relative: bool = False) -> Bound:
    """Requires the score that a check returns to be `limit` or more.

    Args:
        limit: The lowest score that passes.
        relative: If true, `limit` is a multiple of the solution's score on the same case.

    Returns:
        A bound to pass to `check` as `expect`.

    Example:
        @check("Gets nine in ten right", expect=at_least(0.9))
        def mostly_right(code, rng):
            xs = [rng.random() for _ in range(200)]
            return accuracy(code.is_large(xs), [x > 0.5 for x in xs])
    """
    return Bound(limit, upper=False, relative=relative)


def at_most(limit: float, *, relative: bool = False) -> Bound:
    """Requires the score that a check returns to be `limit` or less.

    Args:
        limit: The highest score that passes.
        relative: If true, `limit` is a multiple of the solution's score on the same case.

    Returns:
        A bound to pass to `check` as `expect`.

    Example:
        @check("Is nearly as close as the solution", expect=at_most(1.2, relative=True))
        def close(code, rng):
            xs = [rng.random() for _ in range(200)]
            return mean_squared_error(code.predict(xs), [2 * x + rng.gauss(0, 1) for x in xs])
    """
    return Bound(limit, upper=True, relative=relative)


def accuracy(predicted: Any, actual: Sequence[object]) -> float:
    """Returns the fraction of predictions that equal the true value, from 0 to 1.

    Args:
        predicted: What the code returned. It should be a list, tuple, array or Series.
        actual: The true values, in the same order. There must be at least one.

    Raises:
        AssertionError: `predicted` is not a list or tuple as long as `actual`. In a check, this
            fails the case as wrong, and the learner sees the message.

    Example:
        >>> accuracy(["cat", "dog", "dog", "cat"], ["cat", "dog", "cat", "cat"])
        0.75
    """
    return sum(bool(p == a) for p, a in _pair_up(predicted, actual)) / len(actual)


def mean_squared_error(predicted: Any, actual: Sequence[float]) -> float:
    """Returns the mean of the squared differences between predictions and true values.

    Args:
        predicted: What the code returned. It should be a list, tuple, array or Series.
        actual: The true values, in the same order. There must be at least one.

    Raises:
        AssertionError: `predicted` is not a list or tuple of finite numbers as long as `actual`.
            In a check, this fails the case as wrong, and the learner sees the message.

    Example:
        >>> mean_squared_error([1, 5], [2, 2])
        5.0
    """
    pairs = _pair_up(predicted, actual)
    if not all(isinstance(p, int | float) and math.isfinite(p) for p, _ in pairs):
        raise AssertionError("Each prediction must be one finite number.")
    return float(sum((p - a) ** 2 for p, a in pairs)) / len(actual)


def _pair_up(predicted: Any, actual: Sequence[Any]) -> list[tuple[Any, Any]]:
    if hasattr(type(predicted), "tolist"):
        predicted = predicted.tolist()
    if not isinstance(predicted, list | tuple):
        raise AssertionError(f"Expected a list of predictions, not {describe_type(predicted)}.")
    if len(predicted) != len(actual):
        raise AssertionError(f"Expected {len(actual)} predictions, not {len(predicted)}.")
    return list(zip(predicted, actual, strict=True))
