"""Verifies a lesson's Parsons problems: the author's order must pass, and no distractor may."""

import ast
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import replace

from app.course.model import CourseProblem, Lesson, Parsons, ParsonsLine
from app.course.parsons import assemble
from grader.process.client import GradingProcess
from grader.runtime.cells.parsons import ParsonsFailure, ParsonsStep, find_failure
from grader.runtime.cells.recorded import first_difference

PROGRAM = "the program"
SOLUTION_SECONDS = 2.0
"""Less than the page allows, because Python is slower in a browser."""
VARIANT_SECONDS = 0.3
"""Short, because a distractor often makes an endless loop."""


def parsons_warnings(process: GradingProcess, lesson: Lesson) -> Iterator[CourseProblem]:
    for problem in lesson.parsons_problems:
        for line, message in _verify(process, problem):
            yield CourseProblem(lesson.file, line, message, is_error=False)


def _verify(process: GradingProcess, problem: Parsons) -> Iterator[tuple[int, str]]:
    def run(lines: Sequence[ParsonsLine], seconds: float) -> ParsonsFailure | None:
        steps = [ParsonsStep(name=PROGRAM, source=assemble(lines), expected=problem.output)]
        steps += [
            ParsonsStep(name=f"test {number}", source=test.source, expected=test.output)
            for number, test in enumerate(problem.tests, 1)
        ]
        cells = [(step["name"], step["source"]) for step in steps]
        return find_failure(steps, process.run_cells(cells, seconds=seconds))

    def passes(lines: Sequence[ParsonsLine]) -> bool:
        return _parses(assemble(lines)) and run(lines, VARIANT_SECONDS) is None

    if failure := run(problem.solution, SOLUTION_SECONDS):
        yield _describe(problem, failure)
        return
    if passes([]):
        yield problem.line, "an empty program passes this problem; test what the program does"
        return
    for distractor in problem.distractors:
        for line in problem.solution:
            swapped = [
                replace(x, text=distractor.text) if x is line else x for x in problem.solution
            ]
            if passes(swapped):
                hint = "add a test that it fails, or remove it"
                yield (
                    distractor.line,
                    f"this distractor passes in place of line {line.line}; {hint}",
                )
                break


def _parses(source: str) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(source)
    except (SyntaxError, ValueError):
        return False
    return True


def _describe(problem: Parsons, failure: ParsonsFailure) -> tuple[int, str]:
    """Returns the line and the message for a failure of the author's own program."""
    test = problem.tests[failure["step"] - 1] if failure["step"] else None
    line = test.line if test else problem.solution[0].line
    if error := failure["error"]:
        if inside := [frame["line"] for frame in error["frames"] if frame["file"] == PROGRAM]:
            line = problem.solution[min(inside[-1], len(problem.solution)) - 1].line
        return line, f"in your order, the program raises {error['kind']}: {error['message']}"
    difference = first_difference(test.output if test else problem.output or "", failure["output"])
    if difference is None:
        return line, "in your order, the program prints too much"
    expected, actual = ("nothing" if x is None else f'"{x}"' for x in difference)
    return line, f"in your order, the program gives {actual} where {expected} is expected"
