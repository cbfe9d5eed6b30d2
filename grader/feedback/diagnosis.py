"""Explains a failure from public cases alone: a small one that fails, and the mistake behind it."""

import ast
import inspect
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from grader.api.checks import CheckDefinition
from grader.api.rng import GROWING
from grader.engine.import_policy import packages_for
from grader.engine.submission_process import SubmissionCode, SubmissionProcess, TimeBudget
from grader.exercise import Exercise
from grader.kinds.checks.run_case import CaseRun, run_case
from grader.kinds.checks.run_check import CheckRun
from grader.kinds.checks.suite import Suite
from grader.report import Diagnosis
from grader.runtime.calls.codec import MAX_LENGTH
from grader.runtime.calls.compare import difference
from grader.runtime.calls.format import brief
from grader.sandbox import Stopped

SECONDS = 3.0
"""For all of a search, on top of what its scored checks are allowed."""

Behaviour = dict[tuple[CheckDefinition, int], tuple[str, Any]]


class PublicRun:
    """Code on the public cases, in a fresh child: one that saw hidden inputs could echo them."""

    def __init__(
        self, suite: Suite, entry: SubmissionCode, patience: TimeBudget | None = None
    ) -> None:
        seconds = SECONDS + sum(check.seconds for check in suite.checks if check.expect)
        self.suite = suite
        self.contestant = SubmissionProcess(entry, seconds, patience, echo=True)
        self._tried: dict[tuple[CheckDefinition, int], CaseRun] = {}

    def tried(self, check: CheckDefinition, number: int) -> CaseRun:
        if (check, number) not in self._tried:
            self._tried[check, number] = run_case(self.suite.public(check, number), self.contestant)
        return self._tried[check, number]

    def failing_case(self, hidden: CheckRun) -> CaseRun | None:
        check = hidden.check
        for number in range(3 if check.expect or check.slowdown else max(48, 2 * check.cases)):
            tried = self.tried(check, number)
            if tried.verdict in ("too_slow", "out_of_memory"):
                # Time is short here, so running out of it may mean nothing.
                return tried if tried.verdict == hidden.verdict and tried.limit else None
            if tried.verdict != "passed":
                return tried
        return None

    def is_fickle(self, tried: CaseRun) -> bool:
        """Whether a wrong answer changes when asked for again, so that it may not recur alone."""
        check = tried.reference.check
        if tried.verdict != "wrong" or check.expect or check.slowdown:
            return False
        again = run_case(tried.reference, self.contestant)
        finished = not isinstance(again.ended_by, Stopped)
        return finished and not _alike(_conduct(tried), _conduct(again), check.tolerance)

    def behaviour(self) -> Iterator[tuple[tuple[CheckDefinition, int], tuple[str, Any]]]:
        """Always in one order, since code that keeps state between cases depends on it."""
        for check in self.suite.checks:
            if not check.slowdown:
                for number in range(1 if check.expect else max(GROWING, check.cases)):
                    tried = self.tried(check, number)
                    yield (check, number), _conduct(tried)
                    if isinstance(tried.ended_by, Stopped):
                        break


def _conduct(tried: CaseRun) -> tuple[str, Any]:
    if tried.verdict == "passed" or isinstance(tried.ended_by, Stopped):
        return tried.verdict, None
    if tried.ended_by:
        outcome = tried.steps[-1].outcome
        return f"ended by {outcome.raised}", outcome.value
    if tried.reference.check.expect:
        # Quite different mistakes share a score: any one guess at four classes gets a quarter.
        return "wrong", [step.outcome.value for step in tried.steps]
    return "wrong", tried.value


def _alike(one: tuple[str, Any] | None, other: tuple[str, Any], tolerance: float) -> bool:
    if one is None or one[0] != other[0]:
        return False
    if one == other or not difference(one[1], other[1], tolerance):
        return True
    # Here, unlike in an answer, NaN is like NaN. Not repr, which refuses a very long number.
    return brief(one[1], MAX_LENGTH) == brief(other[1], MAX_LENGTH)


def mistake_source(exercise: Exercise, name: str) -> str:
    return f"{exercise.solution}\n\n{exercise.mistakes[name]}"


def mistake_message(exercise: Exercise, name: str) -> str:
    try:
        text = ast.get_docstring(ast.parse(exercise.mistakes[name])) or ""
    except (SyntaxError, ValueError):
        return ""
    return "\n\n".join(" ".join(part.split()) for part in inspect.cleandoc(text).split("\n\n"))


def behaviours_of_mistakes(suite: Suite, like: SubmissionCode) -> dict[str, Behaviour]:
    exercise, behaviours = suite.exercise, {}
    for name in sorted(exercise.mistakes):
        if mistake_message(exercise, name):
            source = mistake_source(exercise, name)
            entry = replace(like, source=source, packages=packages_for(source, exercise.packages))
            run = PublicRun(suite, entry)
            with run.contestant:
                behaviours[name] = dict(run.behaviour())
    return behaviours


def diagnose(
    run: PublicRun, failures: Sequence[CheckRun], known: dict[str, Behaviour]
) -> Diagnosis | None:
    """The known mistake that behaves as this code does on every public case."""
    # A mistake that gets every case right can only be one of speed.
    only_slow = all(each.check.slowdown and each.verdict == "too_slow" for each in failures)
    suspects = [
        name
        for name, behaviour in known.items()
        if only_slow or any(verdict != "passed" for verdict, _ in behaviour.values())
    ]
    for case, conduct in run.behaviour() if suspects else ():
        suspects = [n for n in suspects if _alike(known[n].get(case), conduct, case[0].tolerance)]
        if not suspects:
            break
    if not suspects:
        return None
    return Diagnosis(mistake=suspects[0], message=mistake_message(run.suite.exercise, suspects[0]))
