"""Runs a lesson's cells, and compares the results with their recorded outputs."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from app.course.model import Cell, CourseProblem, Lesson
from grader.engine.run_cells import SECONDS
from grader.process.client import GradingProcess
from grader.runtime.cells.recorded import first_difference, same_output
from grader.runtime.cells.runner import output_text
from grader.runtime.schemas import Error, Event

HINTS = {
    "EOFError": 'give it input by opening the fence with: python input="…"',
    "FileNotFoundError": "put the file beside the lesson, and write its name in quotes",
    "ModuleNotFoundError": "install the package, and list it in course.toml",
    "PermissionError": "a cell is checked in the sandbox, where it can use only its own folder",
}


@dataclass(frozen=True)
class CellRun:
    """The result of running one cell."""

    output: str
    error: Error | None
    repeatable: bool = True


def run_lesson(process: GradingProcess, lesson: Lesson, packages: Sequence[str]) -> list[CellRun]:
    """Runs the cells in order and returns their results. Stops at a cell that ends the process."""

    def run() -> list[CellRun]:
        cells = [(f"cell {n}", cell.source) for n, cell in enumerate(lesson.cells, 1)]
        inputs = [line for cell in lesson.cells for line in cell.inputs]
        seconds = SECONDS * len(cells)
        runs = []
        for events in process.run_cells(
            cells, packages, lesson.files, stdin=inputs, seconds=seconds
        ):
            error = _first_error(events)
            runs.append(CellRun(output_text(events), error))
            if error and _was_stopped(error):
                break
        return runs

    runs = run()
    if not stale_outputs(lesson, runs):
        return runs
    # Run again. Recording an output that changes between runs would only fail the next check.
    return [
        CellRun(first.output, first.error, same_output(first.output, second.output))
        for first, second in zip(runs, run(), strict=False)
    ]


def stale_outputs(lesson: Lesson, runs: Sequence[CellRun]) -> dict[Cell, str]:
    """Returns the new output of each cell whose recorded output should be rewritten.

    Stops at the first unexpected error, because the outputs below it cannot be trusted.
    """
    stale = {}
    for cell, run in zip(lesson.cells, runs, strict=False):
        if _failed(cell, run):
            break
        if _is_stale(cell, run) and (run.repeatable or cell.varies):
            stale[cell] = run.output
    return stale


def cell_problems(lesson: Lesson, runs: Sequence[CellRun]) -> Iterator[CourseProblem]:
    """Yields a warning for each unexpected error and each stale output.

    Below a failed cell, NameErrors and stale outputs are left out, as that cell probably caused
    them.
    """
    after_failure = False
    for cell, run in zip(lesson.cells, runs, strict=False):
        if run.error and _failed(cell, run):
            if not (after_failure and run.error["kind"] == "NameError"):
                yield CourseProblem(
                    lesson.file,
                    cell.line + (run.error["line"] or 0),
                    _error_message(run.error),
                    is_error=False,
                )
            after_failure = True
        elif _is_stale(cell, run) and not after_failure:
            line = cell.line if cell.output is None else cell.output_lines.start
            yield CourseProblem(lesson.file, line, _stale_message(cell, run), is_error=False)


def _first_error(events: Sequence[Event]) -> Error | None:
    return next((event["error"] for event in events if event["type"] == "error"), None)


def _was_stopped(error: Error) -> bool:
    """True if the sandbox stopped the cell. Such an error has no line and no traceback."""
    return error["line"] is None and not error["frames"]


def _failed(cell: Cell, run: CellRun) -> bool:
    """True if the cell raised an error that its recorded output does not show."""
    if run.error is None or (cell.raises and not _was_stopped(run.error)):
        return False
    return not re.search(rf"^{re.escape(run.error['kind'])}(:|$)", cell.output or "", re.MULTILINE)


def _is_stale(cell: Cell, run: CellRun) -> bool:
    if cell.quiet or (cell.varies and cell.output):
        return False
    return not same_output(cell.output or "", run.output)


def _error_message(error: Error) -> str:
    kind, message = error["kind"], _truncate(" ".join(error["message"].split()), 200)
    if _was_stopped(error):
        return f"{message}, so the cells below were not run. {error['explanation']}".strip()
    hint = HINTS.get(kind, f'fix it or, if that is intended, write "{kind}:" in its output fence')
    return f"this cell raises {kind}{message and f': {message}'}; {hint}"


def _stale_message(cell: Cell, run: CellRun) -> str:
    if not (run.repeatable or cell.varies):
        hint = 'seed its randomness, or open its output fence with "output varies"'
        return f"this cell's output changes from run to run; {hint}"
    hint = "check again with --update"
    difference = first_difference(cell.output or "", run.output)
    if not cell.output or difference is None:
        return f"this cell's output is not recorded; {hint}"
    recorded, actual = ("nothing" if x is None else f'"{_truncate(x, 60)}"' for x in difference)
    return f"stale output: the cell gives {actual} where {recorded} is recorded; {hint}"


def _truncate(text: str, width: int) -> str:
    return text if len(text) <= width else f"{text[: width - 1]}…"
