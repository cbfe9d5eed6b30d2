"""Finds answers that are so small, or tolerances so wide, that returning 0 would pass."""

import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from grader.kinds.checks.suite import Reference
from grader.runtime.calls.arguments import unpack_arguments
from grader.runtime.calls.compare import find_difference
from grader.runtime.calls.values import LabelledTable
from grader.runtime.messages import Call

EPSILON = sys.float_info.epsilon
ROUNDING_ERRORS = 1e-19, 1e-12
"""The usual size of what is left when a sum of ordinary numbers should be 0."""


def find_swallowed_answer(cases: Sequence[Reference]) -> str | None:
    """Describes a part of the solution's answers that is always within the tolerance of 0."""
    check = cases[0].check
    if check.expect:
        return None
    compared = {number for case in cases for _, number in _numbers(case.value)}
    parts: dict[tuple[Any, ...], list[float]] = defaultdict(list)
    may_round = set()
    for step in (step for case in cases for step in case.steps):
        if not _has_only_whole_arguments(step.call):
            may_round.add(step.call.name)
        for place, number in _numbers(step.outcome.value, (step.call.name,)):
            parts[place].append(number)
    for (name, *_), numbers in parts.items():
        largest = max(numbers, key=abs)
        # If the check has scaled the number, then the tolerance is not applied to it.
        if not largest or largest not in compared:
            continue
        if _are_rounding_errors(numbers, from_whole_numbers=name not in may_round):
            continue
        if not any(find_difference(number, 0, check.tolerance) for number in numbers):
            cause = f"cannot tell what {name} gives, such as {largest:.3g}, from 0"
            hint = "lower it or, if the answer is meant to be 0, round it"
            return f"{cause}, at a tolerance of {check.tolerance:g}; {hint}"
    return None


def _numbers(value: Any, place: tuple[Any, ...] = ()) -> Iterator[tuple[tuple[Any, ...], Any]]:
    """Yields each number in a value, with its place. All the items of a list share one place."""
    if isinstance(value, int | float | complex):
        yield place, value
    elif isinstance(value, LabelledTable):
        yield from _numbers(tuple(value.columns), place)
    elif isinstance(value, list | tuple | dict):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _numbers(item, place if isinstance(value, list) else (*place, key))


def _has_only_whole_arguments(call: Call) -> bool:
    positional, keywords = unpack_arguments(call.arguments)
    return {type(each) for each in (*positional, *keywords.values())} == {int}


def _are_rounding_errors(numbers: list[float], from_whole_numbers: bool) -> bool:
    """True if the true answer seems to be 0, which is what the tolerance near zero is for."""
    low, high = ROUNDING_ERRORS
    if not all(not number or low < abs(number) < high for number in numbers):
        return False
    reals = [float(number.real) for number in numbers]
    # Subtracting nearly equal floats leaves few significant bits, and either sign.
    few_bits = all(abs(number.as_integer_ratio()[0]) < 1 << 16 for number in reals)
    # A power such as 0.5 ** n has few bits too.
    either_sign = min(reals) <= 0 <= max(reals) and max(map(abs, reals)) > EPSILON / 20
    return either_sign or (few_bits and not from_whole_numbers)
