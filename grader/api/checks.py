"""The `@check` decorator, with which an author declares a check."""

import inspect
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from grader.api.rng import Rng
from grader.api.scores import Bound
from grader.runtime.calls.compare import TOLERANCE

CheckFunction = Callable[[Any, Rng], object]


@dataclass(frozen=True, eq=False)
class CheckDefinition:
    """A check's function and settings. `@check` replaces the function with this."""

    title: str
    function: CheckFunction
    cases: int
    weight: float
    tolerance: float
    seconds: float
    expect: Bound | None
    slowdown: float | None
    arrays: bool
    growth: float | None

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
    growth: float | None = None,
    arrays: bool = False,
) -> Callable[[CheckFunction], CheckDefinition]:
    """Declares a function `(code, rng)` in `check.py` to be a check.

    The function makes its inputs with `rng`, calls the code under test through `code`, and returns
    a result. A case passes if the result for the submission equals the result for the solution. The
    function may be run several times for one case, so it must use `rng` for all random values and
    keep no state.

    Args:
        title: The name that the learner sees.
        cases: How many hidden cases to try, each with a different `rng`. All must pass. The
            default is 10, or 1 with `expect` or `slowdown`.
        weight: The check's share of the score, relative to the other checks' weights.
        tolerance: The relative difference allowed between numbers. Near zero, an absolute
            difference of a thousandth of this is allowed.
        seconds: The time limit for one case. The default is 3, or 10 with `expect`.
        expect: Makes this a scored check: the function returns a number, which must meet this
            bound from `at_least` or `at_most`.
        slowdown: Makes this a timed check: the submission must give right answers in at most this
            multiple of the solution's processor time.
        growth: Limits how a timed check's code slows down on large input. The last case may take
            this multiple of the code's own time on the other cases together, and `slowdown` then
            applies only to those.
        arrays: If true, numpy arrays reach the code as arrays, and the arrays and Series that it
            returns reach the check as such. By default they become lists, unless the check's first
            public case then fails on the solution.

    Returns:
        A decorator for the function.

    Raises:
        TypeError: The title is missing, `cases` or `expect` has the wrong type, or the function
            does not take `(code, rng)`.
        ValueError: `tolerance` is negative, another number is not positive and finite, or
            `growth` is given without `slowdown` and at least two cases.

    Example:
        @check("Finds the mean", cases=20)
        def typical(code, rng):
            return code.mean([rng.randint(-9, 9) for _ in range(rng.size(1, 50))])
    """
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
    for name, amount in (amounts | {"growth": growth}).items():
        if amount is not None and not 0 < amount < math.inf:
            raise ValueError(f"{name} must be more than 0, not {amount!r}")
    if growth and not (slowdown and cases > 1):
        raise ValueError("growth needs slowdown, and cases=2 or more: small ones, then a large one")
    if not tolerance >= 0:
        raise ValueError(f"tolerance must be 0 or more, not {tolerance!r}")

    def declare(function: CheckFunction) -> CheckDefinition:
        try:
            inspect.signature(function, follow_wrapped=False).bind("code", "rng")
        except TypeError:
            raise TypeError("a check takes (code, rng)") from None
        settings = cases, weight, tolerance, seconds, expect, slowdown, arrays, growth
        return CheckDefinition(title, function, *settings)

    return declare
