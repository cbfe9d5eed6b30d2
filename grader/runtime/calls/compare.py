"""Compares two plain values, and finds the first place where they differ."""

import cmath
from dataclasses import dataclass
from typing import Any

from ..programs.transcript import same_output
from .format import describe_exact_type, describe_type, short_repr
from .values import Label, LabelledList, LabelledTable, PrintedText, label_key, plain_type

TOLERANCE = 1e-6
"""The default relative tolerance. The absolute tolerance, used near zero, is a thousandth of it."""

NUMBER_TYPES = (int, float, complex)


@dataclass(frozen=True)
class Difference:
    path: tuple[Any, ...]
    """The indexes, keys and labels that lead to the differing part."""
    reason: str

    def __str__(self) -> str:
        steps = (step.label if isinstance(step, Label) else step for step in self.path)
        place = "".join(f"[{short_repr(step)}]" for step in steps)
        return f"At {place}: {self.reason}." if place else f"{_capitalise(self.reason)}."

    def inside(self, step: object) -> "Difference":
        return Difference((step, *self.path), self.reason)


@dataclass(frozen=True)
class Comparison:
    """The rules by which two values count as the same answer."""

    tolerance: float = TOLERANCE
    exact_types: bool = False

    def difference(self, expected: Any, returned: Any) -> Difference | None:
        """Returns the first difference, or None if the two values count as the same answer."""
        if self.exact_types and type(expected).__name__ != type(returned).__name__:
            wanted, got = describe_exact_type(expected), describe_exact_type(returned)
            return Difference((), f"expected {wanted}, not {got}")
        if isinstance(expected, NUMBER_TYPES) and isinstance(returned, NUMBER_TYPES):
            same = _numbers_match(expected, returned, self.tolerance)
            return None if same else _mismatch(expected, returned)
        if isinstance(expected, list | tuple) and isinstance(returned, list | tuple):
            if isinstance(expected, LabelledList):
                return self._compare_series(expected, returned)
            return _compare_lengths(expected, returned) or self._compare_items(
                range(len(expected)), expected, returned
            )
        if isinstance(expected, dict) and isinstance(returned, dict):
            return _compare_members("key", expected, returned) or self._compare_items(
                expected, expected, returned
            )
        if isinstance(expected, set) and isinstance(returned, set):
            return _compare_members("item", expected, returned)
        if isinstance(expected, LabelledTable) and isinstance(returned, LabelledTable):
            return self._compare_tables(expected, returned)
        if isinstance(expected, PrintedText) and isinstance(returned, PrintedText):
            same = same_output(expected.pieces, returned.pieces)
            return None if same else _mismatch(expected, returned)
        if plain_type(expected) is not plain_type(returned):
            wanted, got = describe_type(expected), describe_type(returned)
            return Difference((), f"expected {wanted}, not {got}")
        return None if expected == returned else _mismatch(expected, returned)

    def _compare_items(self, keys: Any, expected: Any, returned: Any) -> Difference | None:
        for key in keys:
            wanted, got = expected[key], returned[key]
            if type(wanted) is type(got) is float and wanted == got:
                continue
            if found := self.difference(wanted, got):
                return found.inside(key)
        return None

    def _compare_series(self, expected: LabelledList, returned: Any) -> Difference | None:
        labels = getattr(returned, "labels", None)
        if labels is None:
            # A list is as good as a Series whose labels are only its positions.
            if expected.labels != list(range(len(expected))):
                return Difference((), f"expected a Series, not {describe_type(returned)}")
            if found := _compare_lengths(expected, returned):
                return found
            labels = expected.labels
        pairs = self._match_labels("label", expected.labels, labels)
        if isinstance(pairs, Difference):
            return pairs
        return self._compare_labelled(pairs, expected, returned)

    def _compare_tables(self, expected: LabelledTable, got: LabelledTable) -> Difference | None:
        columns = self._match_labels("column", expected.columns.labels, got.columns.labels)
        if isinstance(columns, Difference):
            return columns
        rows = self._match_labels("row", expected.rows, got.rows)
        if isinstance(rows, Difference):
            return rows
        for (name, other), column in zip(columns, expected.columns, strict=True):
            if found := self._compare_labelled(rows, column, got.columns[other]):
                return found.inside(name)
        return None

    def _compare_labelled(
        self, pairs: list[tuple[Label, int]], expected: Any, returned: Any
    ) -> Difference | None:
        for (label, other), wanted in zip(pairs, expected, strict=True):
            got = returned[other]
            both_missing = _is_missing(wanted) and _is_missing(got)
            if not both_missing and (found := self.difference(wanted, got)):
                return found.inside(label)
        return None

    def _match_labels(
        self, noun: str, expected: list[Any], returned: list[Any]
    ) -> list[tuple[Label, int]] | Difference:
        """Pairs each expected label with its position among the returned ones."""
        expected, returned = ([label_key(x) for x in each] for each in (expected, returned))
        positions = {label: index for index, label in enumerate(returned)}
        unique = dict.fromkeys(expected)
        if found := _compare_members(noun, unique, positions):
            return found
        if len(expected) != len(returned):
            return Difference((), f"expected {len(expected)} {noun}s, not {len(returned)}")
        # Row numbers that are out of order show that the solution has sorted the rows.
        was_sorted = all(type(x) is int for x in expected) and expected != sorted(expected)
        if len(unique) == len(expected) and not was_sorted and not self.exact_types:
            return [(Label(label), positions[label]) for label in expected]
        if expected != returned:
            return Difference((), f"the {noun}s should be in the order {short_repr(expected)}")
        return [(Label(label, index), index) for index, label in enumerate(expected)]


def find_difference(
    expected: Any, returned: Any, tolerance: float = TOLERANCE
) -> Difference | None:
    return Comparison(tolerance).difference(expected, returned)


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


def _is_missing(value: Any) -> bool:
    return label_key(value) is None


def _compare_lengths(expected: Any, returned: Any) -> Difference | None:
    if len(expected) == len(returned):
        return None
    return Difference((), f"expected a length of {len(expected)}, not {len(returned)}")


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
