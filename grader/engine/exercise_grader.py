"""Grades an exercise by each of its kinds, and joins their reports into one."""

from collections.abc import Callable, Mapping

from grader.engine.source_rules import refuse_if_against_rules, verify_solution_obeys_rules
from grader.engine.submission_process import TimeBudget
from grader.engine.verify import verify_by_grading
from grader.exercise import Exercise, ExerciseError, Files, Kind
from grader.kinds.interface import ExerciseGrader
from grader.report import Report, build_report
from grader.runtime.schemas import Example
from grader.sandbox import Sandbox

Kinds = Mapping[Kind, Callable[[Exercise, Sandbox], ExerciseGrader]]


class CombinedGrader:
    """The `ExerciseGrader` of a whole exercise. What every kind needs is done here, once."""

    def __init__(self, exercise: Exercise, sandbox: Sandbox, kinds: Kinds) -> None:
        self._exercise, self._sandbox, self._kinds = exercise, sandbox, kinds
        self._graders = [kinds[kind](exercise, sandbox) for kind in exercise.kinds]

    def grade(self, files: Files, seed: int, time_budget: TimeBudget) -> Report:
        return self._refuse(files) or self._join(lambda x: x.grade(files, seed, time_budget))

    def inspect(self, files: Files, seed: int) -> Report:
        return self._refuse(files) or self._join(lambda x: x.inspect(files, seed))

    def examples(self) -> list[Example]:
        return [example for grader in self._graders for example in grader.examples()]

    def try_examples(self, files: Files) -> Report:
        return self._refuse(files) or self._join(lambda x: x.try_examples(files))

    def verify(self, seeds: int, mutants: bool) -> list[ExerciseError]:
        if errors := list(verify_solution_obeys_rules(self._exercise)):
            return errors
        if self._exercise.kinds == ("checks",):
            # Seeded checks verify themselves, more quickly than by grading whole submissions.
            return self._graders[0].verify(seeds, mutants)
        errors = [error for grader in self._graders for error in grader.verify(seeds, False)]
        return errors or list(verify_by_grading(self._exercise, self._for_variant, mutants))

    def _for_variant(self, exercise: Exercise) -> ExerciseGrader:
        if exercise is self._exercise:
            return self
        return CombinedGrader(exercise, self._sandbox, self._kinds)

    def _refuse(self, files: Files) -> Report | None:
        """Returns the report for code that breaks a rule of the exercise, and so is not run."""
        return refuse_if_against_rules(self._exercise, files)

    def _join(self, run: Callable[[ExerciseGrader], Report]) -> Report:
        if len(self._graders) == 1:
            return run(self._graders[0])
        reports = []
        for grader in self._graders:
            report = run(grader)
            if report["verdict"] != "passed" and not report["checks"]:
                return report
            reports.append(report)
        first_failed = next((x for x in reports if x["verdict"] != "passed"), reports[0])
        return first_failed | build_report([check for x in reports for check in x["checks"]])
