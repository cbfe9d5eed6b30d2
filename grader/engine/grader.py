"""Grades code in this process, which therefore runs the exercise's checks and solution."""

import os
from collections import OrderedDict
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, cast

from grader.engine.import_policy import find_imports, forbidden, needed
from grader.engine.submission_process import SubmissionCode, SubmissionProcess, TimeBudget
from grader.exercise import Exercise, ExerciseError
from grader.feedback.case_report import make_example, report_case
from grader.feedback.diagnosis import Behaviour, PublicRun, behaviours_of_mistakes, diagnose
from grader.kinds.checks.run_case import run_case, verdict_on
from grader.kinds.checks.run_check import CheckRun, ending, run_check
from grader.kinds.checks.suite import Suite
from grader.report import CheckResult, Report
from grader.runtime.calls.examples import SUBMISSION
from grader.runtime.schemas import Error, Example, Frame
from grader.sandbox import MEMORY, Sandbox, Stopped

RUNTIME = Path(__file__).resolve().parents[1] / "runtime"
SECONDS = 30.0
"""For all of a submission's untimed checks together."""
KEPT_SUITES = 32
FICKLE = (
    " The case below gave another answer when it was run again. Does your code keep something"
    " between calls, in a global variable, a class variable or a default argument?"
)


class CannotRun(Exception):
    """The code cannot be tried on any case."""

    def __init__(self, report: Report) -> None:
        self.report = report


class Grader:
    """Raises ExerciseFault when the exercise is at fault. It changes the working directory."""

    def __init__(self, confined: bool = True, on_progress: Callable[[], None] = lambda: None):
        self.sandbox = Sandbox(RUNTIME, confined)
        self.sandbox.on_tick = self._on_progress = on_progress
        self._suites: OrderedDict[str, Suite | ExerciseError] = OrderedDict()
        self._mistakes: dict[str, dict[str, Behaviour]] = {}
        # The solution opens data files by name, as a submission does.
        os.chdir(self.sandbox.folder)

    def grade(
        self, exercise: Exercise, source: str, seed: int, patience: float | None = None
    ) -> Report:
        waiting = TimeBudget() if patience is None else TimeBudget(patience)
        try:
            suite, entry, trials = self._hidden(exercise, source, seed, waiting, echo=False)
        except CannotRun as refusal:
            return refusal.report
        report = _report([each.result() for each in trials])
        if report["verdict"] != "passed":
            # The verdict stands even if it cannot be explained.
            with suppress(ExerciseError):
                self.explain(report, trials, PublicRun(suite, entry, waiting))
        return report

    def inspect(self, exercise: Exercise, source: str, seed: int) -> Report:
        """For staff alone: the report with the hidden cases that failed."""
        try:
            suite, _, trials = self._hidden(exercise, source, seed, TimeBudget(), echo=True)
        except CannotRun as refusal:
            return refusal.report
        report = _report([each.result() for each in trials])
        for result, hidden in zip(report["checks"], trials, strict=True):
            if hidden.failure:
                result["case"] = report_case(hidden.failure, suite)
        return report

    def examples(self, exercise: Exercise) -> list[Example]:
        suite = self.suite(exercise)
        return [make_example(suite.public(c, 0), suite) for c in suite.checks if not c.slowdown]

    def try_examples(self, exercise: Exercise, source: str) -> Report:
        suite, results = self.suite(exercise), []
        try:
            with self.admit(suite, source, echo=True) as contestant:
                for check in (each for each in suite.checks if not each.slowdown):
                    tried = run_case(suite.public(check, 0), contestant)
                    message = "" if tried.verdict == "passed" else ending(tried)
                    results.append(CheckRun(check, tried.verdict, message).result())
                    results[-1]["case"] = report_case(tried, suite)
        except CannotRun as refusal:
            return refusal.report
        return _report(results)

    def suite(self, exercise: Exercise) -> Suite:
        """The exercise, loaded, with its data files in place."""
        self.sandbox.provide(exercise.files)
        if exercise.digest not in self._suites:
            try:
                suite = Suite(exercise, self._on_progress)
                # A check that hangs on every case does so here, once, and is then remembered.
                assert suite.names is not None
                self._suites[exercise.digest] = suite
            except ExerciseError as fault:
                self._suites[exercise.digest] = fault
            if len(self._suites) > KEPT_SUITES:
                self._mistakes.pop(self._suites.popitem(last=False)[0], None)
        self._suites.move_to_end(exercise.digest)
        found = self._suites[exercise.digest]
        if isinstance(found, ExerciseError):
            raise found.with_traceback(None)
        return found

    def admit(
        self, suite: Suite, source: str, patience: TimeBudget | None = None, echo: bool = False
    ) -> SubmissionProcess:
        """The code, loaded in the sandbox, before it has been sent any case. Raises Refused."""
        # A file sent through the API may still have the byte order mark that it was saved with.
        source = source.removeprefix("\ufeff")
        offered, imports = suite.exercise.packages, find_imports(source)
        if unwanted := forbidden(imports, offered):
            raise CannotRun(_not_on_offer(unwanted.module, unwanted.line, source, offered))
        entry = SubmissionCode(self.sandbox, source, needed(imports, offered), suite.names)
        seconds = max(SECONDS, *(3 * check.seconds for check in suite.checks))
        contestant = SubmissionProcess(entry, seconds, patience, echo)
        try:
            refusal = contestant.load()
        except Stopped as stop:
            refusal = _stopped_loading(stop, contestant.limit)
        if not refusal:
            return contestant
        contestant.close()
        verdict = refusal["verdict"]
        checks = (
            [] if verdict == "invalid" else [CheckRun(c, verdict).result() for c in suite.checks]
        )
        raise CannotRun(cast(Report, refusal | {"score": 0.0, "checks": checks}))

    def explain(self, report: Report, trials: Sequence[CheckRun], run: PublicRun) -> None:
        """Adds a diagnosis, and a public failing case for each check that failed."""
        suite, failures = run.suite, [each for each in trials if each.verdict != "passed"]
        digest = suite.exercise.digest
        if digest not in self._mistakes:
            self._mistakes[digest] = behaviours_of_mistakes(suite, run.contestant.entry)
        with run.contestant:
            run.contestant.hurried = any(
                each.verdict == "too_slow" and not each.check.slowdown for each in failures
            )
            if diagnosis := diagnose(run, failures, self._mistakes[digest]):
                report["diagnosis"] = diagnosis
            hog_shown = False
            for result, hidden in zip(report["checks"], trials, strict=True):
                hog = hidden.verdict in ("too_slow", "out_of_memory")
                if hidden.verdict == "passed" or (hog and (hog_shown or hidden.check.slowdown)):
                    continue
                if tried := run.failing_case(hidden):
                    result["case"], hog_shown = report_case(tried, suite), hog_shown or hog
                    if run.is_fickle(tried):
                        result["message"] = hidden.message + FICKLE
                else:
                    result["message"] += " No public case was found that fails in this way."

    def close(self) -> None:
        os.chdir("/")
        self.sandbox.close()

    def _hidden(
        self, exercise: Exercise, source: str, seed: int, patience: TimeBudget, echo: bool
    ) -> tuple[Suite, SubmissionCode, list[CheckRun]]:
        suite = self.suite(exercise)
        with self.admit(suite, source, patience, echo) as contestant:
            trials = [run_check(exercise, suite.hidden(c, seed), contestant) for c in suite.checks]
        return suite, contestant.entry, trials


def _report(checks: list[CheckResult]) -> Report:
    failed = [each["verdict"] for each in checks if each["verdict"] != "passed"]
    if not failed:
        return Report(verdict="passed", score=1.0, checks=checks)
    passed = sum(each["weight"] for each in checks if each["verdict"] == "passed")
    return Report(verdict=failed[0], score=passed / sum(c["weight"] for c in checks), checks=checks)


def _stopped_loading(stop: Stopped, seconds: float) -> dict[str, Any]:
    verdict = verdict_on(stop)
    cause = {
        "too_slow": f"it was still running after {seconds:.2g} s",
        "out_of_memory": f"it needed more than {MEMORY >> 20} MB of memory",
    }.get(verdict, str(stop))
    advice = "Look at the lines that are outside your functions."
    return {"verdict": verdict, "message": f"Your code did not load: {cause}. {advice}"}


def _not_on_offer(module: str, line: int, source: str, offered: Sequence[str]) -> Report:
    allowed = ", ".join([*offered, "Python's standard library"])
    allowed = " and ".join(allowed.rsplit(", ", 1))
    code = "".join(source.split("\n")[line - 1 : line]).strip()[:300]
    error = Error(
        kind="ImportError",
        message=f"{module} is not available in this exercise",
        line=line,
        frames=[Frame(file=SUBMISSION, line=line, function="", code=code)],
        explanation=f"Here you can import {allowed}.",
    )
    message = f"Line {line} imports {module}, which this exercise does not allow."
    return Report(verdict="invalid", score=0.0, checks=[], message=message, error=error)
