"""Runs all the cases of one check on code in the sandbox. A timed check also measures its speed."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from grader.api.checks import CheckDefinition
from grader.engine.submission_process import SubmissionProcess
from grader.exercise import ExerciseError
from grader.kinds.checks.run_case import CaseRun, TooManySteps, run_case
from grader.kinds.checks.run_cases import run_cases
from grader.kinds.checks.suite import Reference, Suite
from grader.report import CheckResult, Verdict
from grader.sandbox import MEMORY, Died, Sandbox

CUT_OFF_FACTOR = 2.0
"""A timed check stops code that has taken this many times the time allowed."""
RETRY_FACTOR = 1.5
"""Code that takes up to this many times the time allowed is timed again, in case it was noise."""
MIN_SECONDS = 0.002
"""The solution counts as taking at least this long. A shorter time would be mostly overhead."""


@dataclass(frozen=True)
class CheckRun:
    """The result of running one check."""

    check: CheckDefinition
    verdict: Verdict = "passed"
    message: str = ""
    """How the check failed. This must reveal nothing about the case's data."""
    failed_case: CaseRun | None = None

    def result(self) -> CheckResult:
        result = CheckResult(title=self.check.title, verdict=self.verdict, weight=self.check.weight)
        if self.message:
            result["message"] = self.message
        return result


@dataclass(frozen=True)
class Timing:
    """One measurement of the code in a timed check."""

    seconds: float
    ratio: float
    """The time taken over the time allowed. Infinite if a case did not end with a right answer."""
    failure: CheckRun | None


def run_check(
    suite: Suite,
    check: CheckDefinition,
    references: Iterable[Reference],
    process: SubmissionProcess,
) -> CheckRun:
    """Runs the cases of one check in order, and stops at the first that fails."""
    if check.slowdown:
        return _run_timed_check(suite, list(references), process, check.slowdown)
    for run in run_cases(references, process):
        if run.verdict != "passed":
            return CheckRun(check, run.verdict, describe_failure(run), run)
    return CheckRun(check)


def describe_failure(run: CaseRun) -> str:
    """Returns a sentence that says how a case failed, without revealing its data."""
    case = "this case" if run.reference.case.seed is None else "a hidden case"
    match run.verdict:
        case "too_slow" if not run.limit:
            return "Not tried: the checks before it used all the time allowed."
        case "too_slow" if isinstance(run.ended_by, TooManySteps):
            return f"Stopped after too many steps on {case}. Is there a loop that never ends?"
        case "too_slow":
            return f"Stopped after {run.limit:.2g} s on {case}. Is there a loop that never ends?"
        case "out_of_memory":
            return f"Needed more than {MEMORY >> 20} MB of memory on {case}."
        case "crashed" if isinstance(run.ended_by, Died):
            return f"Gave no answer on {case}: {run.ended_by}."
        case "crashed":
            return f"Raised an exception on {case}."
    if run.reference.check.expect and not run.ended_by:
        return f"Did not score well enough on {case}."
    return f"Gave a wrong answer on {case}."


def _run_timed_check(
    suite: Suite,
    references: Sequence[Reference],
    process: SubmissionProcess,
    slowdown: float,
) -> CheckRun:
    timing = _time_code(suite, references, process, slowdown)
    if timing.failure and timing.ratio <= RETRY_FACTOR:
        again = _time_code(suite, references, process, slowdown)
        is_other_failure = again.failure and again.failure.verdict != "too_slow"
        timing = again if is_other_failure or again.ratio < timing.ratio else timing
    return timing.failure or CheckRun(references[0].check)


def _time_code(
    suite: Suite, references: Sequence[Reference], process: SubmissionProcess, slowdown: float
) -> Timing:
    """Times the code once on every case of a timed check."""
    growth = references[0].check.growth
    solution = _time_solution(suite, references, process.code.sandbox)
    if not growth:
        return _time_cases(references, process, slowdown * max(sum(solution), MIN_SECONDS))
    small = _time_cases(references[:-1], process, slowdown * max(sum(solution[:-1]), MIN_SECONDS))
    if small.failure:
        return small
    # Code that is as quick as the solution passes, however little time its small cases took.
    allowed = max(growth * max(small.seconds, MIN_SECONDS), solution[-1])
    return _time_cases(references[-1:], process, allowed, " on the largest input")


def _time_cases(
    references: Sequence[Reference], process: SubmissionProcess, allowed: float, where: str = ""
) -> Timing:
    """Runs cases that may take `allowed` seconds together. `where` names them in a message."""
    check, cut_off, used = references[0].check, max(CUT_OFF_FACTOR * allowed, 1.0), 0.0

    def too_slow(times: str) -> CheckRun:
        message = f"Your code is {times} times slower than allowed{where}."
        return CheckRun(check, "too_slow", message, run)

    for reference in references:
        run = run_case(reference, process, seconds=max(cut_off - used, MIN_SECONDS))
        used += run.cpu
        if run.verdict == "too_slow":
            return Timing(used, math.inf, too_slow(f"more than {int(cut_off / allowed)}"))
        if run.verdict != "passed":
            return Timing(used, math.inf, CheckRun(check, run.verdict, describe_failure(run), run))
    ratio = used / allowed
    return Timing(used, ratio, too_slow(f"{max(ratio, 1.1):.1f}") if ratio > 1 else None)


def _time_solution(suite: Suite, references: Sequence[Reference], sandbox: Sandbox) -> list[float]:
    """Measures the solution's processor time on each of these cases.

    It is measured now, and in the sandbox, so that the ratio is fair on any machine and load.
    """
    code = suite.code_for(sandbox, suite.exercise.solution_files)
    with SubmissionProcess(code, 60) as solution:
        runs = [run_case(reference, solution, seconds=30) for reference in references]
    for run in runs:
        if run.verdict != "passed":
            name = run.reference.check.name
            message = f"the solution fails {name}: {describe_failure(run)}"
            raise ExerciseError(suite.solution.main_path, 1, message)
    return [run.cpu for run in runs]
