"""Implements the `ExerciseGrader` interface for exercises that have `NAME.in` files."""

from collections.abc import Iterator, Sequence

from grader.engine.annotations import annotation_report
from grader.engine.import_policy import forbidden_import_report
from grader.engine.public_cases import ExampleCases
from grader.engine.submission_process import SHORT_LIMIT_FACTOR, TimeBudget
from grader.exercise import Exercise, ExerciseError, Files
from grader.kinds.interface import PublicCases
from grader.kinds.programs.cases import (
    ExpectedOutput,
    ProgramCase,
    find_cases,
    find_expected_output,
)
from grader.kinds.programs.process import Program, UnreadableCode
from grader.kinds.programs.results import judge
from grader.report import CheckResult, Report, build_report
from grader.runtime.programs.transcript import printed_text
from grader.runtime.schemas import Example
from grader.sandbox import Sandbox

TOTAL_SECONDS = 30.0
"""The time for all the inputs together, in addition to `SLOWDOWN` times what the solution took."""
SLOWDOWN = 10
"""After one input has timed out, the others get this many times what the solution took."""


class ProgramsGrader:
    def __init__(self, exercise: Exercise, sandbox: Sandbox) -> None:
        self._exercise, self._sandbox = exercise, sandbox
        self._cases = find_cases(exercise)
        self._solution = Program(exercise, sandbox, exercise.solution_files)
        # Errors are kept too, so that a solution that hangs does so only once.
        self._expected: dict[ProgramCase, ExpectedOutput | ExerciseError] = {}

    def grade(self, files: Files, seed: int, time_budget: TimeBudget) -> Report:
        return self._run(files, self._cases, time_budget, show_all=False)

    def inspect(self, files: Files, seed: int) -> Report:
        return self._run(files, self._cases, TimeBudget(), show_all=True)

    def examples(self) -> list[Example]:
        cases = [case for case in self._cases if case.is_example]
        outputs = [printed_text(self._expected_output(case).transcripts[0]) for case in cases]
        return [
            Example(title=case.path, call=case.stdin, recording=None, output=output)
            for case, output in zip(cases, outputs, strict=True)
        ]

    def public_cases(self, files: Files) -> PublicCases:
        return ExampleCases(self._exercise, self.try_examples, files)

    def try_examples(self, files: Files, time_budget: TimeBudget) -> Report:
        cases = [case for case in self._cases if case.is_example]
        return self._run(files, cases, time_budget, show_all=True)

    def verify(self, seeds: int, mutants: bool) -> list[ExerciseError]:
        """Returns the errors that grading the solution and the starter would not reveal."""
        exercise, errors = self._exercise, []
        if exercise.kinds == ("programs",):
            for name in sorted(exercise.points.keys() - {case.name for case in self._cases}):
                message = f"`points` names {name!r}, but there is no {name}.in"
                errors.append(ExerciseError("exercise.md", 1, message))
        if all(self._expected_output(case).accepts([]) for case in self._cases):
            hint = "add an input for which the solution prints something other than a prompt"
            message = f"code that does nothing gives the right output for every input; {hint}"
            errors.append(ExerciseError(self._cases[0].path, 1, message))
        return errors

    def _run(
        self, files: Files, cases: Sequence[ProgramCase], time_budget: TimeBudget, show_all: bool
    ) -> Report:
        if refusal := self._refuse(files):
            return refusal
        program = Program(self._exercise, self._sandbox, files, time_budget)
        try:
            return build_report(list(self._results(program, cases, show_all)))
        except UnreadableCode as unreadable:
            error = unreadable.error
            place = f" at line {error['line']}" if error["line"] else ""
            message = f"Python cannot read your code{place}."
            return Report(verdict="invalid", score=0.0, checks=[], message=message, error=error)

    def _refuse(self, files: Files) -> Report | None:
        """Returns an `invalid` report for code that cannot run.

        This is decided from the source alone. A running program has already seen its input, and
        must not be able to choose a verdict that costs no attempt.
        """
        main_file = self._exercise.program_file
        if main_file not in files:
            message = f"Your submission has no {main_file}, which is the file that is run."
            return Report(verdict="invalid", score=0.0, checks=[], message=message)
        return forbidden_import_report(files, self._exercise.packages) or annotation_report(files)

    def _results(
        self, program: Program, cases: Sequence[ProgramCase], show_all: bool
    ) -> Iterator[CheckResult]:
        outputs = [self._expected_output(case) for case in cases]
        seconds_remaining = TOTAL_SECONDS + SLOWDOWN * sum(each.seconds for each in outputs)
        timed_out = False
        for case, expected in zip(cases, outputs, strict=True):
            weight, shown = self._exercise.points_for(case.name), show_all or case.is_example
            if seconds_remaining <= 0:
                message = "This was not run, because the earlier inputs used up all the time."
                yield CheckResult(
                    title=case.title, verdict="too_slow", weight=weight, message=message
                )
                continue
            short = max(SHORT_LIMIT_FACTOR * program.limit, SLOWDOWN * expected.seconds)
            seconds = min(program.limit, short) if timed_out else program.limit
            run = program.run(case.stdin, seconds, _max_characters(case, expected), shown)
            seconds_remaining -= run.seconds
            result = judge(case, expected, run, weight, shown)
            timed_out = timed_out or result["verdict"] == "too_slow"
            yield result

    def _expected_output(self, case: ProgramCase) -> ExpectedOutput:
        if case not in self._expected:
            self._sandbox.on_caching()
            try:
                self._expected[case] = find_expected_output(self._exercise, self._solution, case)
            except ExerciseError as error:
                self._expected[case] = error
        found = self._expected[case]
        if isinstance(found, ExerciseError):
            raise found.with_traceback(None)
        return found


def _max_characters(case: ProgramCase, expected: ExpectedOutput) -> int:
    """Returns how much a program may read and print, with room for a long prompt for each line."""
    return 100_000 + 2 * len(case.stdin) + 200 * case.stdin.count("\n") + 4 * expected.size
