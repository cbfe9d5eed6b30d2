"""Grades an exercise by each of its kinds, and joins their reports into one."""

from collections.abc import Callable, Mapping
from functools import cached_property

from grader.engine.behaviour import behaviour_of_report, hash_behaviour
from grader.engine.figures import draw_figures
from grader.engine.known_mistakes import mistake_files, mistake_message
from grader.engine.public_cases import JoinedCases
from grader.engine.source_rules import refuse_if_against_rules, verify_solution_obeys_rules
from grader.engine.submission_process import TimeBudget
from grader.engine.verify import verify_by_grading
from grader.exercise import Exercise, ExerciseError, Files, Kind
from grader.kinds.checks.grader import ChecksGrader
from grader.kinds.interface import ExerciseGrader, PublicCases
from grader.kinds.notebooks.grader import NotebookGrader
from grader.report import Diagnosis, Report, build_report, has_public_failure, is_failed_attempt
from grader.runtime.schemas import Example
from grader.sandbox import Sandbox

Kinds = Mapping[Kind, Callable[[Exercise, Sandbox], ExerciseGrader]]


class CombinedGrader:
    """The `ExerciseGrader` of a whole exercise. What every kind needs is done here, once."""

    def __init__(self, exercise: Exercise, sandbox: Sandbox, kinds: Kinds) -> None:
        self._exercise, self._sandbox, self._kinds = exercise, sandbox, kinds
        self._graders = [kinds[kind](exercise, sandbox) for kind in exercise.kinds]

    def grade(
        self, files: Files, seed: int, time_budget: TimeBudget, prepared: bytes = b""
    ) -> Report:
        report = self._grade(files, seed, time_budget, prepared)
        # Seeded checks make their own diagnosis. Failing the same hidden tests is too weak a sign.
        needs_diagnosis = "checks" not in self._exercise.kinds and has_public_failure(report)
        if needs_diagnosis and (diagnosis := self._diagnoses.get(report["behaviour"])):
            report["diagnosis"] = diagnosis
        exercise = self._exercise
        is_marked = exercise.manual and not exercise.notebook and report["verdict"] != "invalid"
        if is_marked and (figures := draw_figures(exercise, files, self._sandbox, time_budget)):
            report["outputs"] = {exercise.program_file: figures}
        return report

    def prepare_cases(self, seed: int) -> bytes:
        """Returns `prepared` for `grade`. Only seeded checks have work that depends on the seed."""
        return next(
            (x.prepare_cases(seed) for x in self._graders if isinstance(x, ChecksGrader)), b""
        )

    def inspect(self, files: Files, seed: int) -> Report:
        return self._refuse(files) or self._join(lambda x: x.inspect(files, seed))

    def examples(self) -> list[Example]:
        return [example for grader in self._graders for example in grader.examples()]

    def try_examples(self, files: Files, time_budget: TimeBudget) -> Report:
        return self._refuse(files) or self._join(lambda x: x.try_examples(files, time_budget))

    def check_question(self, files: Files, name: str) -> Report:
        """Runs one question of a notebook against its public tests."""
        notebook = self._graders[0]
        assert isinstance(notebook, NotebookGrader)
        return self._refuse(files) or notebook.check_question(files, name)

    def public_cases(self, files: Files) -> PublicCases:
        return JoinedCases(self._exercise, [x.public_cases(files) for x in self._graders])

    def verify(self, seeds: int, mutants: bool) -> list[ExerciseError]:
        if errors := list(verify_solution_obeys_rules(self._exercise)):
            return errors
        if self._exercise.kinds == ("checks",):
            # Seeded checks verify themselves, more quickly than by grading whole submissions.
            return self._graders[0].verify(seeds, mutants)
        errors = [error for grader in self._graders for error in grader.verify(seeds, False)]
        if not self._exercise.has_automatic_part:
            return errors
        return errors or list(verify_by_grading(self._exercise, self._for_variant, mutants))

    def _grade(
        self, files: Files, seed: int, time_budget: TimeBudget, prepared: bytes = b""
    ) -> Report:
        behaviours = []

        def grade_kind(grader: ExerciseGrader) -> Report:
            if isinstance(grader, ChecksGrader):
                report = grader.grade(files, seed, time_budget, prepared)
            else:
                report = grader.grade(files, seed, time_budget)
            if report["verdict"] != "passed":
                behaviours.append(report.get("behaviour") or behaviour_of_report(report))
            return report

        report = self._refuse(files) or self._join(grade_kind)
        if is_failed_attempt(report):
            report["behaviour"] = hash_behaviour(behaviours)
        return report

    @cached_property
    def _diagnoses(self) -> dict[str | None, Diagnosis]:
        """The known mistakes that have a message, by their behaviour."""
        exercise, found = self._exercise, dict[str | None, Diagnosis]()
        self._sandbox.on_caching()
        for name in sorted(exercise.mistakes):
            if message := mistake_message(exercise, name):
                report = self._grade(mistake_files(exercise, name), 0, TimeBudget())
                found.setdefault(report.get("behaviour"), Diagnosis(mistake=name, message=message))
        return found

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
        # A notebook's report comes first, and has its outputs.
        return (
            reports[0]
            | first_failed
            | build_report([check for x in reports for check in x["checks"]])
        )
