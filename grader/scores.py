"""Scores for checks that accept any method. Each rejects an answer of the wrong shape."""

import math
from collections.abc import Sequence
from typing import Any

from grader.runtime.show import kind_of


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
