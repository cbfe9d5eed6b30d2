"""Finds an exercise's inputs, and works out the output that each should give."""

import re
from dataclasses import dataclass
from functools import cached_property

from grader.exercise import Exercise, ExerciseError
from grader.kinds.programs.process import Program, ProgramRun, UnreadableCode
from grader.runtime.programs.transcript import Transcript, is_recorded_in, same_output

EXAMPLES, TESTS = "examples", "tests"


@dataclass(frozen=True)
class ProgramCase:
    """One `NAME.in`, with its `NAME.out` if it has one."""

    folder: str
    name: str
    stdin: str
    recorded_output: str | None

    @property
    def is_example(self) -> bool:
        return self.folder == EXAMPLES

    @property
    def title(self) -> str:
        if self.name.isdigit():
            return f"{'Example' if self.is_example else 'Test'} {self.name}"
        return f"Example: {self.name}" if self.is_example else self.name

    @property
    def path(self) -> str:
        return f"{self.folder}/{self.name}.in"


@dataclass(frozen=True)
class ExpectedOutput:
    transcripts: list[Transcript]
    """Each of these is right."""
    seconds: float
    """The time that the solution took."""

    @cached_property
    def size(self) -> int:
        return sum(len(text) for _, text in self.transcripts[0])

    def accepts(self, transcript: Transcript) -> bool:
        return any(same_output(each, transcript) for each in self.transcripts)


def find_cases(exercise: Exercise) -> list[ProgramCase]:
    """Returns the examples and then the tests, each in natural order: 2 comes before 10."""
    # The course loader has already converted other encodings and line endings.
    cases = []
    for folder, files in (EXAMPLES, exercise.examples), (TESTS, exercise.tests):
        names = [path.removesuffix(".in") for path in files if path.endswith(".in")]
        for name in sorted(names, key=_natural_order):
            output = files[f"{name}.out"].decode() if f"{name}.out" in files else None
            cases.append(ProgramCase(folder, name, files[f"{name}.in"].decode(), output))
    return cases


def find_expected_output(
    exercise: Exercise, solution: Program, case: ProgramCase
) -> ExpectedOutput:
    """Runs the solution on a case. Raises ExerciseError if it fails and there is no `NAME.out`.

    `NAME.out` cannot say which of its words are prompts, but the solution's transcript can.
    """
    try:
        run = solution.run(case.stdin)
    except UnreadableCode as unreadable:
        run = ProgramRun(limit=0, error=unreadable.error)
    if case.recorded_output is None:
        if not run.finished:
            raise _solution_error(exercise, case, run)
        return ExpectedOutput([run.transcript], run.seconds)
    as_printed: Transcript = [("printed", case.recorded_output)]
    if run.finished and is_recorded_in(case.recorded_output, run.transcript):
        return ExpectedOutput([run.transcript, as_printed], run.seconds)
    return ExpectedOutput([as_printed], run.seconds if run.finished else 0.0)


def _solution_error(exercise: Exercise, case: ProgramCase, run: ProgramRun) -> ExerciseError:
    path, line, cause = exercise.program_file, 1, run.describe_stop()
    if run.error:
        cause = f"{run.error['kind']}: {run.error['message']}"
        for frame in run.error["frames"]:
            path, line = frame["file"], frame["line"]
    message = f"the solution fails on {case.path}. {cause}"
    return ExerciseError(exercise.author_path("solution", path), line, message)


def _natural_order(name: str) -> tuple[list[str | int], str]:
    parts = re.split(r"([0-9]+)", name.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], name
