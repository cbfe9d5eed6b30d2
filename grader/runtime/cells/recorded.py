"""Compares the output that a lesson records with the output that code gave."""

import math
import re
from itertools import zip_longest

FLOAT = re.compile(r"(-?\d+(?:\.\d+(?:e[-+]?\d+)?|e[-+]\d+))")


def first_difference(recorded: str, actual: str) -> tuple[str | None, str | None] | None:
    """Returns the first pair of lines that differ, or None. In a pair, None is a missing line."""
    pairs = zip_longest(normalised_lines(recorded), normalised_lines(actual))
    return next(((a, b) for a, b in pairs if a is None or b is None or not _same_line(a, b)), None)


def same_output(recorded: str, actual: str) -> bool:
    return first_difference(recorded, actual) is None


def normalised_lines(output: str) -> list[str]:
    # Editors trim trailing spaces, and Markdown cannot contain a carriage return or a NUL.
    return [line.rstrip() for line in output.replace("\0", "\ufffd").rstrip().splitlines()]


def _same_line(recorded: str, actual: str) -> bool:
    """True if two lines are equal, comparing floats to 12 significant digits."""
    first, second = FLOAT.split(recorded), FLOAT.split(actual)
    numbers = zip(map(float, first[1::2]), map(float, second[1::2]), strict=False)
    # isclose is needed too: two almost equal numbers can round in opposite directions.
    return first[::2] == second[::2] and all(
        f"{a:.12g}" == f"{b:.12g}" or math.isclose(a, b, rel_tol=1e-12) for a, b in numbers
    )
