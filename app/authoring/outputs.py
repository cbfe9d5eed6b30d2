"""Recorded outputs: whether one still holds, and rewriting those that do not."""

import math
import re
from collections.abc import Mapping
from itertools import zip_longest

from app.authoring.editing import TextFile
from app.course.model import Cell

FLOAT = re.compile(r"(-?\d+(?:\.\d+(?:e[-+]?\d+)?|e[-+]\d+))")
FENCE = re.compile(r"```|~~~")


def first_difference(recorded: str, actual: str) -> tuple[str | None, str | None] | None:
    """The first pair of lines that disagree; None stands for a line that is not there."""
    pairs = zip_longest(_lines(recorded), _lines(actual))
    return next(((a, b) for a, b in pairs if a is None or b is None or not _same(a, b)), None)


def same_output(recorded: str, actual: str) -> bool:
    return first_difference(recorded, actual) is None


def _lines(output: str) -> list[str]:
    # Editors trim trailing spaces, and Markdown cannot hold a carriage return or a NUL.
    return [line.rstrip() for line in output.replace("\0", "\ufffd").rstrip().splitlines()]


def _same(recorded: str, actual: str) -> bool:
    first, second = FLOAT.split(recorded), FLOAT.split(actual)
    numbers = zip(map(float, first[1::2]), map(float, second[1::2]), strict=False)
    # Rounding alone would part two near neighbours that lie either side of a half.
    return first[::2] == second[::2] and all(
        f"{a:.12g}" == f"{b:.12g}" or math.isclose(a, b, rel_tol=1e-12) for a, b in numbers
    )


def fenced(text: str, info: str) -> list[str]:
    """The lines of a fence that is long enough to hold this text."""
    marks = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return [marks + info, *_lines(text), marks]


def record_outputs(file: TextFile, outputs: Mapping[Cell, str]) -> None:
    """Rewrites these cells' output fences, adding or removing a fence where that is needed."""
    for cell in sorted(outputs, key=lambda cell: -cell.line):
        start, stop = cell.output_lines.start, cell.output_lines.stop
        # Inside a list or a quotation, each line takes the indent of the fence just above.
        indent = FENCE.split(file.line(stop - 1))[0]
        fence = fenced(outputs[cell], "output varies" if cell.varies else "output")
        if not outputs[cell].strip():
            fence = []
            if not file.line(start - 1).strip(" >"):
                start -= 1
        elif cell.output is None:
            fence.insert(0, "")
        file.replace(range(start, stop), [(indent + line).rstrip() for line in fence])
    file.save()
