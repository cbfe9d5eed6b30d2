"""Runs code on the public cases, to find a small failing case and a known mistake that matches."""

from collections.abc import Iterator, Sequence
from typing import Any

from grader.api.checks import CheckDefinition
from grader.api.rng import GROWING_CASES
from grader.engine.behaviour import hash_behaviour
from grader.engine.known_mistakes import mistake_message
from grader.engine.submission_process import SubmissionCode, SubmissionProcess, TimeBudget
from grader.kinds.checks.run_case import RESOURCE_VERDICTS, CaseRun, run_case
from grader.kinds.checks.run_check import CheckRun
from grader.kinds.checks.suite import Suite
from grader.report import Diagnosis
from grader.runtime.calls.codec import MAX_LENGTH
from grader.runtime.calls.compare import Comparison
from grader.runtime.calls.format import short_repr
from grader.runtime.calls.replies import Outcome
from grader.sandbox import Stopped

PUBLIC_CASES_SECONDS = 3.0
"""The time for all the public cases together. Each scored check's own limit is added to it."""
SHARED_CASES, MIN_SHARED_CASES = 32, 4
"""Submissions are grouped on about SHARED_CASES in all, and at least the minimum for each check."""

PublicCase = tuple[CheckDefinition, int]
"""A check, and the number of one of its public cases."""
CaseSummary = tuple[str, Any]
"""How a case ended, and the value that the code gave."""
Behaviour = dict[PublicCase, CaseSummary]


class PublicRun:
    """Runs code on public cases, and remembers the results.

    It uses a new process, since one that has seen hidden inputs could print or return them.
    """

    def __init__(
        self, suite: Suite, code: SubmissionCode, time_budget: TimeBudget | None = None
    ) -> None:
        seconds = PUBLIC_CASES_SECONDS + sum(
            check.seconds for check in suite.checks if check.expect
        )
        self.suite = suite
        self.process = SubmissionProcess(code, seconds, time_budget, capture_output=True)
        self._runs: dict[PublicCase, CaseRun] = {}

    def run(self, check: CheckDefinition, number: int) -> CaseRun:
        if (check, number) not in self._runs:
            self._runs[check, number] = run_case(
                self.suite.public_case(check, number), self.process
            )
        return self._runs[check, number]

    def find_failing_case(self, hidden: CheckRun) -> CaseRun | None:
        """Returns the first public case that fails, of the check that failed in `hidden`."""
        check = hidden.check
        for number in range(3 if check.expect or check.slowdown else max(48, 2 * check.cases)):
            run = self.run(check, number)
            if run.verdict in RESOURCE_VERDICTS:
                # The limits here are shorter, so this counts only if the hidden case failed too.
                return run if run.verdict == hidden.verdict and run.limit else None
            if run.verdict != "passed":
                return run
        return None

    def is_nondeterministic(self, run: CaseRun) -> bool:
        """Returns True if a wrong answer changes when its case is run again.

        The learner may then be unable to reproduce the failure from that case alone.
        """
        check = run.reference.check
        if run.verdict != "wrong" or check.expect or check.slowdown:
            return False
        again = run_case(run.reference, self.process)
        finished = not isinstance(again.ended_by, Stopped)
        return finished and not _summaries_match(
            _summarise(run), _summarise(again), run.reference.comparison
        )

    def behaviour(self) -> Iterator[tuple[PublicCase, CaseSummary]]:
        """Yields the result of each public case that is used for diagnosis.

        The order is fixed, since it affects code that keeps state between cases.
        """
        for check in self.suite.checks:
            if not check.slowdown:
                for number in range(1 if check.expect else max(GROWING_CASES, check.cases)):
                    run = self.run(check, number)
                    yield (check, number), _summarise(run)
                    if isinstance(run.ended_by, Stopped):
                        break

    def behaviour_hash(self) -> str | None:
        """Hashes the failures on the cases that a class shares. None if there are none."""
        failures = []
        for check, number in self._shared_cases():
            if (run := self.run(check, number)).verdict != "passed":
                ending, value = _summarise(run)
                failures.append((check.name, number, ending, short_repr(value, MAX_LENGTH)))
            if isinstance(run.ended_by, Stopped):
                break  # Each further case could take its whole limit.
        return hash_behaviour(failures) if failures else None

    def _shared_cases(self) -> Iterator[PublicCase]:
        checks = [check for check in self.suite.checks if not check.slowdown]
        for check in checks:
            count = min(check.cases, max(MIN_SHARED_CASES, SHARED_CASES // len(checks)))
            yield from ((check, number) for number in range(1 if check.expect else count))


def _summarise(run: CaseRun) -> CaseSummary:
    if run.verdict == "passed" or isinstance(run.ended_by, Stopped):
        return run.verdict, None
    if run.ended_by:
        outcome = run.steps[-1].outcome if run.steps else Outcome()
        return f"ended by {outcome.raised}", outcome.value
    if run.reference.check.expect:
        # Compare the answers, since different mistakes can get the same score. For example,
        # always guessing any one of four classes scores a quarter.
        return "wrong", [step.outcome.value for step in run.steps]
    return "wrong", run.value


def _summaries_match(one: CaseSummary | None, other: CaseSummary, comparison: Comparison) -> bool:
    if one is None or one[0] != other[0]:
        return False
    if not comparison.difference(one[1], other[1]):
        return True
    # Compare as text, so that NaN matches NaN. The built-in repr raises for a very long number.
    return short_repr(one[1], MAX_LENGTH) == short_repr(other[1], MAX_LENGTH)


def record_mistakes(suite: Suite, submission: SubmissionCode) -> dict[str, Behaviour]:
    """Returns the behaviour of each known mistake, run in the same sandbox as `submission`."""
    exercise, behaviours = suite.exercise, {}
    for name in sorted(exercise.mistakes):
        if mistake_message(exercise, name):
            public = PublicRun(suite, suite.code_for(submission.sandbox, suite.mistake_files(name)))
            with public.process:
                behaviours[name] = dict(public.behaviour())
    return behaviours


def diagnose(
    public: PublicRun, failures: Sequence[CheckRun], mistakes: dict[str, Behaviour]
) -> Diagnosis | None:
    """Returns the known mistake that behaves the same as the code on every public case."""
    # A mistake that passes every public case is a slow one, so it matches only slow code.
    only_slow = all(each.check.slowdown and each.verdict == "too_slow" for each in failures)
    candidates = [
        name
        for name, behaviour in mistakes.items()
        if only_slow or any(verdict != "passed" for verdict, _ in behaviour.values())
    ]
    for case, summary in public.behaviour() if candidates else ():
        comparison = public.suite.public_case(*case).comparison
        candidates = [
            name
            for name in candidates
            if _summaries_match(mistakes[name].get(case), summary, comparison)
        ]
        if not candidates:
            break
    if not candidates:
        return None
    name = candidates[0]
    return Diagnosis(mistake=name, message=mistake_message(public.suite.exercise, name))
