"""Rewrites a lesson's stale outputs."""

import re
from collections.abc import Mapping

from app.authoring.editing import TextFile
from app.course.model import Cell
from app.course.sessions import BLANK_LINE, PROMPT
from grader.runtime.cells.recorded import normalised_lines

FENCE = re.compile(r"```|~~~")


def fenced(text: str, info: str) -> list[str]:
    """Returns the lines of a fence around the text, using more backticks than the text has."""
    backticks = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return [backticks + info, *normalised_lines(text), backticks]


def record_outputs(file: TextFile, outputs: Mapping[Cell, str]) -> None:
    """Rewrites these cells' output fences, adding or removing a fence where that is needed."""
    for cell in sorted(outputs, key=lambda cell: -cell.line):
        start, stop = cell.output_lines.start, cell.output_lines.stop
        if cell.in_session:
            indent = PROMPT.split(file.line(cell.line + 1))[0]
            lines = normalised_lines(outputs[cell])
            file.replace(cell.output_lines, [indent + (line or BLANK_LINE) for line in lines])
            continue
        # Inside a list or a quotation, each line needs the same indent as the fence just above.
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
