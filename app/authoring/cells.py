"""Runs a lesson's cells, and holds what they did against what the lesson says they do."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from app.authoring.outputs import first_difference, same_output
from app.course.model import Cell, CourseProblem, Lesson
from grader.engine.run_cells import SECONDS
from grader.process.client import GradingProcess
from grader.runtime.cells.runner import output_text
from grader.runtime.schemas import Error, Event

HINTS = {
    "EOFError": 'give it something to read, by opening the fence with: python input="…"',
    "FileNotFoundError": "put the file beside the lesson, and write its name in quotes",
    "ModuleNotFoundError": "install the package, and list it in course.toml",
    "PermissionError": "a cell is checked in the sandbox, where it can write no file",
}


@dataclass(frozen=True)
class CellRun:
    """What one cell did."""

    output: str
    error: Error | None
    repeatable: bool = True


def run_lesson(process: GradingProcess, lesson: Lesson, packages: Sequence[str]) -> list[CellRun]:
    """A Run for each cell, as far as the first that ended the process."""

    def run() -> list[CellRun]:
        cells = [(f"cell {n}", cell.source) for n, cell in enumerate(lesson.cells, 1)]
        typed = [line for cell in lesson.cells for line in cell.inputs]
        seconds = SECONDS * len(cells)
        runs = []
        for events in process.run_cells(
            cells, packages, lesson.files, stdin=typed, seconds=seconds
        ):
            error = _error_in(events)
            runs.append(CellRun(output_text(events), error))
            if error and _was_stopped(error):
                break
        return runs

    runs = run()
    if not stale_outputs(lesson, runs):
        return runs
    # To record what a second run contradicts would only put the fault off until the next check.
    return [
        CellRun(first.output, first.error, same_output(first.output, second.output))
        for first, second in zip(runs, run(), strict=False)
    ]


def stale_outputs(lesson: Lesson, runs: Sequence[CellRun]) -> dict[Cell, str]:
    """What to record afresh. Nothing below a cell that broke can be trusted."""
    stale = {}
    for cell, run in zip(lesson.cells, runs, strict=False):
        if _broke(cell, run):
            break
        if _is_stale(cell, run) and (run.repeatable or cell.varies):
            stale[cell] = run.output
    return stale


def cell_errors(lesson: Lesson, runs: Sequence[CellRun]) -> Iterator[CourseProblem]:
    below_a_break = False
    for cell, run in zip(lesson.cells, runs, strict=False):
        if run.error and _broke(cell, run):
            if not (below_a_break and run.error["kind"] == "NameError"):
                yield CourseProblem(
                    lesson.file, cell.line + (run.error["line"] or 0), _raises(run.error)
                )
            below_a_break = True
        elif _is_stale(cell, run) and not below_a_break:
            line = cell.line if cell.output is None else cell.output_lines.start
            yield CourseProblem(lesson.file, line, _staleness(cell, run))


def _error_in(events: Sequence[Event]) -> Error | None:
    return next((event["error"] for event in events if event["type"] == "error"), None)


def _was_stopped(error: Error) -> bool:
    """An error from the sandbox, unlike one that the code raised, has no line."""
    return error["line"] is None and not error["frames"]


def _broke(cell: Cell, run: CellRun) -> bool:
    """Whether it raised an error that its recorded output does not show."""
    if run.error is None:
        return False
    return not re.search(rf"^{re.escape(run.error['kind'])}(:|$)", cell.output or "", re.MULTILINE)


def _is_stale(cell: Cell, run: CellRun) -> bool:
    if cell.varies and cell.output:
        return False
    return not same_output(cell.output or "", run.output)


def _raises(error: Error) -> str:
    kind, message = error["kind"], _short(" ".join(error["message"].split()), 200)
    if _was_stopped(error):
        return f"{message}, so those below were not run. {error['explanation']}".strip()
    cure = HINTS.get(kind, f'mend it or, if it is meant to, write "{kind}:" in its output fence')
    return f"this cell raises {kind}: {message}; {cure}"


def _staleness(cell: Cell, run: CellRun) -> str:
    if not (run.repeatable or cell.varies):
        cure = 'seed its randomness, or open its output fence with "output varies"'
        return f"this cell's output changes from run to run; {cure}"
    cure = "check again with --update"
    difference = first_difference(cell.output or "", run.output)
    if not cell.output or difference is None:
        return f"this cell's output is not recorded; {cure}"
    recorded, actual = ("nothing" if x is None else f'"{_short(x, 60)}"' for x in difference)
    return f"stale output: the cell gives {actual} where {recorded} is recorded; {cure}"


def _short(text: str, width: int) -> str:
    return text if len(text) <= width else f"{text[: width - 1]}…"
