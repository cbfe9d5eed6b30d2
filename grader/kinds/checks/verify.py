"""Tests an exercise for `etude check`, by grading code whose verdict is known in advance.

The solution must pass every check. The starter and code that does nothing must pass none. Each
known mistake and each mutant must fail at least one.
"""

import math
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import Literal

from grader.api.checks import CheckDefinition
from grader.api.rng import GROWING_CASES
from grader.engine.known_mistakes import mistake_message
from grader.engine.mutants import Mutant, do_nothing, make_mutants
from grader.engine.submission_process import SubmissionProcess
from grader.exercise import ExerciseError, Files
from grader.kinds.checks.feedback.case_report import ignores_answers
from grader.kinds.checks.feedback.explainer import Explainer
from grader.kinds.checks.load_submission import TOTAL_SECONDS, CannotRun, load_submission
from grader.kinds.checks.run_case import (
    RESOURCE_VERDICTS,
    is_same_call,
    not_repeatable_error,
    run_case,
)
from grader.kinds.checks.run_check import CheckRun, run_check
from grader.kinds.checks.suite import CHECK, RETURN_HINT, Reference, Suite
from grader.kinds.checks.tolerances import find_swallowed_answer
from grader.report import build_report
from grader.sandbox import Sandbox

MUTANT_SEEDS = 20
DOES_NOTHING_HINT = (
    "return a real answer too, or ask for what the code does with printed() or arguments_after()"
)


@dataclass
class WrongCode:
    """A known mistake or a mutant, and its results on the seeds tried so far."""

    process: SubmissionProcess
    failure: CheckRun | None = None
    """The most recent check that the code failed."""
    seeds_tried: int = 0
    seeds_passed: list[int] = field(default_factory=list)

    @property
    def exceeds_limits(self) -> bool:
        return self.failure is not None and self.failure.verdict in RESOURCE_VERDICTS

    def describe_passes(self) -> str:
        if not self.failure:
            return "passes every check on seed 0"
        passed = self.seeds_passed
        return f"passes on {len(passed)} of {self.seeds_tried} seeds, first on {passed[0]}"


class Verifier:
    def __init__(self, suite: Suite, sandbox: Sandbox, explainer: Explainer, seeds: int) -> None:
        self._suite, self._exercise = suite, suite.exercise
        self._sandbox, self._explainer, self._seeds = sandbox, explainer, seeds
        self._hidden_cases: dict[tuple[CheckDefinition, int], list[Reference]] = {}
        self._solution_passes = False

    def find_errors(self, mutants: bool) -> list[ExerciseError]:
        errors = list(self._verify_repeatable())
        if not errors:
            errors += [*self._verify_starter(), *self._verify_solution_and_mistakes()]
        if self._solution_passes:
            errors += self._verify_checks_can_fail()
            errors += self._verify_mutants() if mutants else []
        return errors

    def _verify_repeatable(self) -> Iterator[ExerciseError]:
        """Runs public cases twice on the solution. The calls and the results must be the same."""
        for check in self._suite.checks:
            try:
                for number in range(1 if check.slowdown or check.expect else GROWING_CASES):
                    first = self._suite.public_case(check, number)
                    again = self._suite.run_solution(check, first.case)
                    steps = zip(first.steps, again.steps, strict=False)
                    same = all(is_same_call(one.call, other.call) for one, other in steps)
                    if not same or repr(first.value) != repr(again.value):
                        raise not_repeatable_error(first)
            except ExerciseError as error:
                yield error

    def _verify_starter(self) -> Iterator[ExerciseError]:
        exercise = self._exercise
        try:
            starter = self._load(exercise.starter_files)
        except CannotRun as failure:
            yield self._load_error("starter", failure)
            return
        file = exercise.author_path("starter", exercise.main_file)
        hint = "make the check ask for a real answer or, if it should pass, set `refactoring: true`"
        with starter:
            for check in () if exercise.refactoring else self._suite.checks:
                if self._run_check(check, 0, starter).verdict == "passed":
                    yield ExerciseError(file, 1, f'the starter passes "{check.title}"; {hint}')

    def _verify_checks_can_fail(self) -> Iterator[ExerciseError]:
        exercise = self._exercise
        files = {
            path: exercise.supplied.get(path) or do_nothing(source)
            for path, source in exercise.solution_files.items()
        }
        with SubmissionProcess(self._suite.code_for(self._sandbox, files), math.inf) as idle:
            for check in self._suite.checks:
                if weakness := self._find_weakness(check, idle):
                    yield ExerciseError(CHECK, check.line, f"{check.name} {weakness}")

    def _find_weakness(self, check: CheckDefinition, idle: SubmissionProcess) -> str | None:
        """Says how a check would give marks for nothing. `idle` runs code that does nothing."""
        seeds = range(min(self._seed_count(check), MUTANT_SEEDS))
        for seed in seeds:
            cases = self._cases(check, seed)
            if all(run_case(case, idle).verdict == "passed" for case in cases):
                when = f" on seed {seed}" if seed else ""
                return f"passes code that does nothing{when}; {DOES_NOTHING_HINT}"
        cases = [case for seed in seeds for case in self._cases(check, seed)]
        if ignored := next(filter(ignores_answers, cases), None):
            return f"returns nothing in case {ignored.case.number}; in every branch, {RETURN_HINT}"
        if not check.expect and self._suite.differs_with_arrays(cases[0]):
            cause = (
                "passes an array, which arrives as a list, and that changes the solution's answer"
            )
            return f"{cause}; set arrays=True or, if a list is meant, pass array.tolist()"
        return find_swallowed_answer(cases)

    def _verify_solution_and_mistakes(self) -> Iterator[ExerciseError]:
        """Tries all of them on one seed at a time, so that they share that seed's cases."""
        exercise = self._exercise
        with ExitStack() as stack:
            try:
                solution = stack.enter_context(self._load(exercise.solution_files))
            except CannotRun as failure:
                yield self._load_error("solution", failure)
                return
            mistakes = {}
            for name in sorted(exercise.mistakes):
                try:
                    process = self._load(self._suite.mistake_files(name))
                    mistakes[name] = WrongCode(stack.enter_context(process))
                except CannotRun as failure:
                    lines_above = (
                        exercise.solution.count("\n") + 2 if self._suite.required_names else 0
                    )
                    yield _load_error(_mistake_file(name), failure, lines_above)
            for seed in range(self._seeds):
                if error := self._verify_solution(solution, seed):
                    yield error
                    return
                for mistake in mistakes.values():
                    self._try_seed(mistake, seed)
                # To save memory, keep only the cases that the mutants will need.
                if seed >= MUTANT_SEEDS:
                    for check in self._suite.checks:
                        self._hidden_cases.pop((check, seed), None)
        self._solution_passes = True
        for name, mistake in mistakes.items():
            if message := self._verify_mistake(name, mistake):
                yield ExerciseError(_mistake_file(name), 1, message)

    def _verify_solution(self, solution: SubmissionProcess, seed: int) -> ExerciseError | None:
        for check in (each for each in self._suite.checks if seed < self._seed_count(each)):
            try:
                run = self._run_check(check, seed, solution)
            except ExerciseError as error:
                return ExerciseError(error.file, error.line, f"{error.message} (on seed {seed})")
            if run.verdict != "passed":
                cause = f'the solution fails "{check.title}" in the sandbox, on seed {seed}'
                steps = run.failed_case.steps if run.failed_case else []
                raised = steps[-1].outcome.error if steps and run.verdict == "crashed" else None
                return self._suite.solution.error_at(raised, f"{cause}: ", run.message)
        return None

    def _verify_mistake(self, name: str, mistake: WrongCode) -> str | None:
        """Returns what is wrong, unless the mistake always fails and gets its own diagnosis."""
        message = mistake_message(self._exercise, name)
        if not message:
            return "this mistake has no docstring; add one that says what to tell the learner"
        if mistake.seeds_passed or not mistake.failure:
            return f"this mistake {mistake.describe_passes()}; add a case that is built to catch it"
        report = build_report([mistake.failure.result()])
        self._explainer.explain(report, [mistake.failure], mistake.process.code)
        if "diagnosis" not in report:
            return "this mistake is not recognised on the public cases; make small cases catch it"
        if report["diagnosis"]["message"] != message:
            other = _mistake_file(report["diagnosis"]["mistake"])
            hint = "merge them, or add a case that tells them apart"
            return f"this mistake behaves the same as {other}; {hint}"
        return None

    def _verify_mutants(self) -> Iterator[ExerciseError]:
        equivalent = vars(self._suite.module).get("EQUIVALENT", {})
        if not isinstance(equivalent, dict):
            yield ExerciseError(CHECK, 1, 'write EQUIVALENT as {"the mutant": "the reason"}')
            return
        exercise = self._exercise
        equivalent = {**exercise.equivalent, **equivalent}
        files = {exercise.main_file: exercise.solution, **exercise.other_solution_files}
        mutants = [(path, each) for path in files for each in make_mutants(files[path])]
        for edit, reason in equivalent.items():
            if edit not in {mutant.edit for _, mutant in mutants}:
                message = f"EQUIVALENT names {edit!r}, which is not a mutant; remove it"
                yield ExerciseError(CHECK, 1, message)
            elif not isinstance(reason, str) or not reason.strip():
                yield ExerciseError(CHECK, 1, f"EQUIVALENT gives no reason for {edit!r}")
        for path, mutant in mutants:
            if mutant.edit not in equivalent and (passes := self._try_mutant(path, mutant)):
                hint = "add a case that catches it, or give the reason in check.py's EQUIVALENT"
                message = f"the mutant {mutant.edit!r} {passes}; {hint}"
                yield ExerciseError(exercise.author_path("solution", path), mutant.line, message)

    def _try_mutant(self, path: str, mutant: Mutant) -> str | None:
        """Describes the seeds on which a mutant passes. Returns None if it always fails."""
        try:
            process = self._load({**self._exercise.solution_files, path: mutant.source})
        except CannotRun:
            return None
        with process:
            # Many mutants loop for ever.
            process.short_limits = not any(check.expect for check in self._suite.checks)
            wrong = WrongCode(process)
            for seed in range(min(self._seeds, MUTANT_SEEDS)):
                self._try_seed(wrong, seed)
                if wrong.exceeds_limits:
                    break
        return wrong.describe_passes() if wrong.seeds_passed else None

    def _try_seed(self, wrong: WrongCode, seed: int) -> None:
        """Runs wrong code on one more seed and records the result, unless enough is known."""
        last_failed = wrong.failure.check if wrong.failure else None
        if last_failed is None:
            if wrong.seeds_tried >= 1:
                return
        elif seed >= self._seed_count(last_failed) or (
            wrong.exceeds_limits and wrong.seeds_tried >= 3
        ):
            return
        wrong.seeds_tried += 1
        # Start with the check that failed last time, and leave the slow checks to the end.
        checks = sorted(
            self._suite.checks,
            key=lambda check: (check is not last_failed, bool(check.slowdown), bool(check.expect)),
        )
        runs = (self._run_check(check, seed, wrong.process) for check in checks)
        if failure := next((run for run in runs if run.verdict != "passed"), None):
            wrong.failure = failure
        else:
            wrong.seeds_passed.append(seed)

    def _seed_count(self, check: CheckDefinition) -> int:
        """Returns how many seeds to try. Of 200, a scored check gets 20 and a timed check 3."""
        return max(1, self._seeds // (60 if check.slowdown else 10 if check.expect else 1))

    def _cases(self, check: CheckDefinition, seed: int) -> list[Reference]:
        if (check, seed) not in self._hidden_cases:
            self._hidden_cases[check, seed] = self._suite.hidden_cases(check, seed)
        return self._hidden_cases[check, seed]

    def _run_check(self, check: CheckDefinition, seed: int, process: SubmissionProcess) -> CheckRun:
        # One process runs many seeds, so its total time starts again for each check.
        process.seconds_remaining = TOTAL_SECONDS
        return run_check(self._suite, check, self._cases(check, seed), process)

    def _load(self, files: Files) -> SubmissionProcess:
        return load_submission(self._suite, self._sandbox, files)

    def _load_error(
        self, version: Literal["starter", "solution"], failure: CannotRun
    ) -> ExerciseError:
        frames = failure.report["error"]["frames"] if "error" in failure.report else []
        path = frames[-1]["file"] if frames else self._exercise.main_file
        return _load_error(self._exercise.author_path(version, path), failure)


def _mistake_file(name: str) -> str:
    return f"mistakes/{name}.py"


def _load_error(file: str, failure: CannotRun, lines_above: int = 0) -> ExerciseError:
    """Says why an author's file did not load. `lines_above` were run before its first line."""
    if failure.stop_reason:
        return ExerciseError(file, 1, f"this file did not load: {failure.stop_reason}")
    if failure.missing_names:
        names = " or ".join(failure.missing_names)
        return ExerciseError(file, 1, f"this file does not define {names}")
    error = failure.report["error"]
    message = f"{error['kind']}: {error['message']}"
    if failure.forbidden_import:
        message += "; list its package in exercise.md's front matter, as `packages: [NAME]`"
    line = error["frames"][-1]["line"] if error["frames"] else 1
    return ExerciseError(file, max(1, line - lines_above), message)
