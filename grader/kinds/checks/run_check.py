"""One check, tried on all its cases."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from grader.api.checks import CheckDefinition
from grader.engine.import_policy import packages_for
from grader.engine.submission_process import SubmissionProcess
from grader.exercise import Exercise, ExerciseError
from grader.kinds.checks.run_case import CaseRun, run_case
from grader.kinds.checks.suite import SOLUTION, Reference
from grader.report import CheckResult, Verdict
from grader.sandbox import MEMORY, Died

CUT_OFF = 2.0
"""A timed check stops code that has taken this many times its allowance."""
BORDERLINE = 1.5
"""Up to this many times the allowance may be the machine's noise, and is measured again."""
SHORTEST = 0.002
"""Seconds that the solution counts as taking at least: below this, the clock measures overheads."""


@dataclass(frozen=True)
class CheckRun:
    check: CheckDefinition
    verdict: Verdict = "passed"
    message: str = ""
    """How it ended, in words that hold nothing of the case."""
    failure: CaseRun | None = None

    def result(self) -> CheckResult:
        result = CheckResult(title=self.check.title, verdict=self.verdict, weight=self.check.weight)
        if self.message:
            result["message"] = self.message
        return result


def run_check(
    exercise: Exercise, references: Sequence[Reference], contestant: SubmissionProcess
) -> CheckRun:
    check = references[0].check
    if check.slowdown:
        return _timed(exercise, references, contestant, check.slowdown)
    for reference in references:
        if (tried := run_case(reference, contestant)).verdict != "passed":
            return CheckRun(check, tried.verdict, ending(tried), tried)
    return CheckRun(check)


def ending(tried: CaseRun) -> str:
    case = "this case" if tried.reference.case.seed is None else "a hidden case"
    match tried.verdict:
        case "too_slow" if not tried.limit:
            return "Not tried: the checks before it used all the time allowed."
        case "too_slow":
            return f"Stopped after {tried.limit:.2g} s on {case}. Is there a loop that never ends?"
        case "out_of_memory":
            return f"Needed more than {MEMORY >> 20} MB of memory on {case}."
        case "crashed" if isinstance(tried.ended_by, Died):
            return f"Gave no answer on {case}: {tried.ended_by}."
        case "crashed":
            return f"Raised an exception on {case}."
    if tried.reference.check.expect and not tried.ended_by:
        return f"Did not score well enough on {case}."
    return f"Gave a wrong answer on {case}."


def _timed(
    exercise: Exercise,
    references: Sequence[Reference],
    contestant: SubmissionProcess,
    slowdown: float,
) -> CheckRun:
    check, ratios = references[0].check, []
    for _ in range(2):
        allowed = slowdown * max(_solution_time(exercise, references, contestant), SHORTEST)
        cut_off = max(CUT_OFF * allowed, 1.0)
        used = 0.0
        for reference in references:
            tried = run_case(reference, contestant, seconds=max(cut_off - used, SHORTEST))
            used += tried.cpu
            if tried.verdict == "too_slow":
                times = f"more than {int(cut_off / allowed)}"
                return CheckRun(check, "too_slow", _slower(times), tried)
            if tried.verdict != "passed":
                return CheckRun(check, tried.verdict, ending(tried), tried)
        ratios.append(used / allowed)
        if not 1 < ratios[-1] <= BORDERLINE:
            break
    if min(ratios) <= 1:
        return CheckRun(check)
    return CheckRun(check, "too_slow", _slower(f"{max(min(ratios), 1.1):.1f}"), tried)


def _slower(times: str) -> str:
    return f"Your code is {times} times slower than allowed."


def _solution_time(
    exercise: Exercise, references: Sequence[Reference], like: SubmissionProcess
) -> float:
    """Measured in the sandbox too, and just now, so that the ratio is fair on any machine."""
    packages = packages_for(exercise.solution, exercise.packages)
    with SubmissionProcess(
        replace(like.entry, source=exercise.solution, packages=packages), 60
    ) as ours:
        tried = [run_case(reference, ours, seconds=30) for reference in references]
    for each in tried:
        if each.verdict != "passed":
            name = each.reference.check.name
            raise ExerciseError(SOLUTION, 1, f"the solution fails {name}: {ending(each)}")
    return sum(each.cpu for each in tried)
