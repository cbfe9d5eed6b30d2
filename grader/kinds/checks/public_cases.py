"""Implements `PublicCases` for seeded checks.

To screen a candidate, one child makes all the calls that the solution was given, and sends all
the replies at once. Most candidates give replies that have been judged before.
"""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress

from grader.api.checks import CheckDefinition
from grader.api.rng import GROWING_CASES
from grader.exercise import Files
from grader.kinds.checks.load_submission import CannotRun, load_submission
from grader.kinds.checks.run_case import judge_replies, run_case
from grader.kinds.checks.run_check import run_check
from grader.kinds.checks.suite import Reference, Suite
from grader.report import Verdict
from grader.runtime.messages import CasesAnswered, TryCandidate
from grader.runtime.wire_format import InvalidMessage, decode_message, decode_reply, encode_request
from grader.sandbox import Child, Sandbox, Stopped

SCREENED_CASES = 32
"""About this many cases are shared among the checks, until `confirm` adds more."""
CONFIRMED_CASES, CONFIRM_SECONDS = 150, 0.1
"""Each check is confirmed on this many cases, or for this long once it has had its usual number."""
MIN_SECONDS, SLOWDOWN = 0.002, 10
"""A case may take MIN_SECONDS, plus SLOWDOWN times as long as the solution or the learner took."""
TRACING_SLOWDOWN = 3
NOBODYS_SEED = -1
"""Gives full-sized cases for a timed check. No learner's seed is negative."""
MAX_REPLY_BYTES = 4 << 20


class CheckCases:
    def __init__(self, suite: Suite, sandbox: Sandbox, files: Files) -> None:
        self._suite, self._sandbox = suite, sandbox
        self._files = files
        self._untimed = [check for check in suite.checks if not check.slowdown]
        self._references: list[Reference] = []
        self._seconds: list[float] = []
        self._verdicts: dict[tuple[int, tuple[str, ...]], Verdict | None] = {}
        self._child: Child | None = None
        self._packages = suite.code_for(sandbox, {**files, "": suite.exercise.solution}).packages
        self._load_seconds = 3.0
        self._is_looping = False
        each = min(GROWING_CASES, max(4, SCREENED_CASES // len(suite.checks)))
        for number in range(each):
            for check in self._untimed:
                if not number or not check.expect:
                    self._add(suite.public_case(check, number))
        self._load_seconds = 0.05 * (20 if self._packages else 1)

    @property
    def count(self) -> int:
        return len(self._references)

    def screen(self, files: Files, numbers: Sequence[int]) -> list[Verdict]:
        cases = [(self._references[number], self._seconds[number]) for number in numbers]
        replies = self._ask(files, cases).replies
        verdicts: list[Verdict] = []
        for number, case_replies in zip(numbers, replies, strict=False):
            key = number, tuple(case_replies)
            if key not in self._verdicts:
                self._verdicts[key] = self._judge(self._references[number], case_replies)
            verdicts.append(self._verdicts[key] or self._run_alone(files, number))
        return verdicts + ["crashed"] * (len(numbers) - len(verdicts))

    def lines_run(self, files: Files, numbers: Sequence[int]) -> set[tuple[str, int]] | None:
        cases = [(self._references[n], TRACING_SLOWDOWN * self._seconds[n]) for n in numbers]
        answer = self._ask(files, cases, trace=True)
        is_complete = len(answer.replies) == len(cases) and all(answer.replies)
        return set(answer.lines_run) if is_complete else None

    def confirm(self, files: Files) -> bool:
        suite = self._suite
        try:
            process = load_submission(suite, self._sandbox, suite.exercise.complete(files))
        except CannotRun:
            return False
        with process:
            for reference in (x for check in self._untimed for x in self._many_cases(check)):
                process.short_limits = not reference.check.expect
                if run_case(reference, process).verdict != "passed":
                    if reference not in self._references:
                        self._add(reference)
                    return False
            return all(
                run_check(suite, check, suite.hidden_cases(check, NOBODYS_SEED), process).verdict
                == "passed"
                for check in suite.checks
                if check.slowdown
            )

    def close(self) -> None:
        if self._child:
            self._child.close()
            self._child = None

    def _many_cases(self, check: CheckDefinition) -> Iterator[Reference]:
        usual = check.cases + (1 if check.expect else GROWING_CASES)
        deadline = time.monotonic() + CONFIRM_SECONDS
        for number in range(max(usual, CONFIRMED_CASES)):
            if number >= usual and time.monotonic() > deadline:
                return
            yield self._suite.public_case(check, number)

    def _add(self, reference: Reference) -> None:
        """Adds a case, with a limit from how long the solution and the learner's code take."""
        solution = self._time(self._suite.exercise.solution_files, reference, 30, False) or 0
        own = None
        if not self._is_looping:
            own = self._time(self._files, reference, 0.02 + 5 * SLOWDOWN * solution, True)
            self._is_looping = own is None
        self._references.append(reference)
        self._seconds.append(MIN_SECONDS + SLOWDOWN * max(solution, (own or 0) / 3))

    def _time(self, files: Files, case: Reference, limit: float, is_edited: bool) -> float | None:
        started = self._start_child().cpu()
        is_answered = self._ask(files, [(case, limit)], is_edited).replies
        return self._child.cpu() - started if is_answered and self._child else None

    def _start_child(self) -> Child:
        self._child = self._child or self._sandbox.child(self._packages)
        return self._child

    def _ask(
        self,
        files: Files,
        cases: Sequence[tuple[Reference, float]],
        is_edited: bool = True,
        trace: bool = False,
    ) -> CasesAnswered:
        """Returns the replies of as many cases as the code finishes."""
        suite, child = self._suite, self._start_child()
        request = TryCandidate(
            dict(suite.exercise.complete(files)),
            list(files) if is_edited else [],
            suite.exercise.main_file,
            bool(suite.required_names),
            suite.solution.object_classes,
            self._load_seconds,
            [(case.case.code_seed, seconds, _calls(case)) for case, seconds in cases],
            trace,
        )
        self._sandbox.on_tick()
        child.allow(self._load_seconds + sum(seconds for _, seconds in cases))
        with suppress(Stopped, InvalidMessage):
            child.send(encode_request(request))
            if isinstance(answer := decode_message(child.receive(MAX_REPLY_BYTES)), CasesAnswered):
                return answer
        self.close()
        return CasesAnswered([], [])

    def _judge(self, reference: Reference, replies: Sequence[str]) -> Verdict | None:
        if reference.recording.callbacks.passed:
            return None
        try:
            return judge_replies(reference, [decode_reply(x.encode()) for x in replies])
        except ValueError:
            return "crashed"

    def _run_alone(self, files: Files, number: int) -> Verdict:
        """Runs a case in which the check and the code must take turns."""
        try:
            process = load_submission(
                self._suite, self._sandbox, self._suite.exercise.complete(files)
            )
        except CannotRun:
            return "crashed"
        with process:
            return run_case(self._references[number], process, 0.1 + self._seconds[number]).verdict


def _calls(reference: Reference) -> list[tuple[object, ...]]:
    """Returns no calls for a case that passes functions, since only the check can answer those."""
    return [] if reference.recording.callbacks.passed else [(*x.call,) for x in reference.steps]
