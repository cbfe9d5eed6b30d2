"""Relays messages between the tests' child and the code's child, and times each test."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from typing import Generic, Literal, NamedTuple, TypeVar

from grader.engine.submission_process import INTERFERED, TimeBudget, TimeBudgetInterrupt
from grader.runtime.schemas import Error
from grader.runtime.testing.messages import (
    Collected,
    ForCode,
    Outcome,
    RunAborted,
    RunFinished,
    TestFinished,
    TestInfo,
    decode_event,
    encode_request,
)
from grader.runtime.wire_format import InvalidMessage
from grader.sandbox import Child, Died, OutOfMemory, Sandbox, Stopped, TooSlow

MAX_MESSAGE_BYTES = 64 << 20

SLOWDOWN = 10
"""A test may take `min_seconds`, or this many times as long as it does with the right code."""
FULL_TIMEOUTS = 3
"""After this many tests have timed out, `min_seconds` is cut short, to end loops sooner."""
IMPORTS = ""
"""The key under which the time to import the test files is kept."""

Request = TypeVar("Request")


class ChildPlan(NamedTuple):
    entry: str
    packages: frozenset[str]
    request: object


@dataclass(frozen=True)
class TestResult:
    outcome: Outcome | Literal["too_slow", "died", "not_tried"]
    details: str = ""
    printed: str = ""
    error: Error | None = None
    outputs: Sequence[str] = ()


@dataclass
class TestRun:
    tests: list[TestInfo] = field(default_factory=list)
    results: dict[str, TestResult] = field(default_factory=dict)
    """By a test's key, by the path of a file that was not imported, or by `IMPORTS`."""
    seconds: dict[str, float] = field(default_factory=dict)
    recording: str | None = None

    def import_failures(self) -> dict[str, TestResult]:
        keys = {test.key for test in self.tests}
        return {key: result for key, result in self.results.items() if key not in keys}


@dataclass(kw_only=True)
class RelayRunner(ABC, Generic[Request]):
    """Makes one run. If a test hangs or kills a child, fresh children run the tests after it."""

    sandbox: Sandbox
    request: Request
    packages: frozenset[str]
    usual_seconds: Mapping[str, float] | None
    """How long each test takes with the right code. None if this run is to find that out."""
    time_budget: TimeBudget = field(default_factory=TimeBudget)
    scratch_files: Mapping[str, bytes] = field(default_factory=dict)
    stop_at_failure: bool = False
    total_seconds: float = 60.0

    @abstractmethod
    def list_children(self, request: Request) -> list[ChildPlan]:
        """Describes the tests' child, and then the code's if there is one."""

    @abstractmethod
    def resume(self, request: Request, stopped: str, rest: list[str]) -> Request:
        """Returns the request for the tests in `rest`, after the test `stopped` ended the run."""

    @abstractmethod
    def min_seconds(self, is_short: bool) -> float: ...

    def is_file(self, key: str) -> bool:
        """True if the tests' child may report a failure to import this path."""
        return False

    def run(self) -> TestRun:
        self._run, self._timeouts = TestRun(), 0
        usual = sum((self.usual_seconds or {}).values())
        self._seconds_remaining = self.total_seconds + SLOWDOWN * usual
        request = self.request
        while True:
            self._pending: list[str] | None = None
            try:
                self._run_children(request)
                return self._run
            except Stopped as stop:
                self._timeouts += isinstance(stop, TooSlow)
                current, *rest = self._pending or [IMPORTS]
                self._run.results[current] = self._describe_stop(stop)
            if not rest or self.stop_at_failure or self._seconds_remaining <= 0:
                self._run.results = dict.fromkeys(rest, TestResult("not_tried")) | self._run.results
                return self._run
            request = self.resume(request, current, rest)

    def _run_children(self, request: Request) -> None:
        with ExitStack() as stack:
            folder = stack.enter_context(self.sandbox.scratch(self.scratch_files))
            self._children: list[Child] = []
            for entry, packages, first in self.list_children(request):
                child = stack.enter_context(closing(self.sandbox.child(packages, folder, entry)))
                child.send(encode_request(first))
                self._children.append(child)
            self._start_timing(IMPORTS)
            try:
                self._relay(*self._children)
            except Stopped as stop:
                self._stop_timing()
                if isinstance(stop, TooSlow) and self.time_budget.seconds <= 0:
                    raise TimeBudgetInterrupt from None
                raise

    def _relay(self, tests: Child, code: Child | None = None) -> None:
        """Passes messages between the children, until the tests have finished."""
        while True:
            try:
                event = decode_event(tests.receive(MAX_MESSAGE_BYTES))
            except InvalidMessage:
                raise Died(INTERFERED) from None
            match event:
                case ForCode() if code:
                    code.send(event.message)
                    tests.send(code.receive(MAX_MESSAGE_BYTES))
                case Collected() if self._pending is None:
                    self._run.tests = self._run.tests or list(event.tests)
                    self._pending = list(dict.fromkeys(test.key for test in event.tests))
                    self._time_next_test()
                case TestFinished():
                    self._record(event)
                    if self.stop_at_failure and event.outcome not in ("passed", "skipped"):
                        return
                case RunFinished():
                    self._run.recording = event.recording
                    return
                case RunAborted():
                    raise Died(f"a value could not pass between the processes ({event.reason})")
                case _:
                    raise Died(INTERFERED)

    def _record(self, event: TestFinished) -> None:
        result = TestResult(event.outcome, event.details, event.printed, event.error, event.outputs)
        key, pending = event.key, self._pending or []
        is_known = key in pending or key in self._run.results or self.is_file(key)
        self._run.results[key if is_known else IMPORTS] = result
        if key in pending:
            pending.remove(key)
            self._time_next_test()

    def _time_next_test(self) -> None:
        self._stop_timing()
        self._start_timing(self._pending[0] if self._pending else IMPORTS)

    def _start_timing(self, key: str) -> None:
        # The sandbox reports progress only while it waits, and a quick test has no wait.
        self.sandbox.on_tick()
        if self.time_budget.seconds <= 0:
            raise TimeBudgetInterrupt
        if self.usual_seconds is None:
            self._limit = self.total_seconds
        else:
            is_short = self._timeouts >= FULL_TIMEOUTS and key != IMPORTS
            limit = max(self.min_seconds(is_short), SLOWDOWN * self.usual_seconds.get(key, 0))
            self._limit = max(0, min(limit, self._seconds_remaining))
        for child in self._children:
            child.allow(min(self._limit, self.time_budget.seconds))
        self._timed, self._spent_at_start = key, self._spent()

    def _stop_timing(self) -> None:
        seconds = self._spent() - self._spent_at_start
        self._run.seconds[self._timed] = self._run.seconds.get(self._timed, 0) + seconds
        self.time_budget.seconds -= seconds
        self._seconds_remaining -= seconds

    def _spent(self) -> float:
        return sum(child.spent() for child in self._children)

    def _describe_stop(self, stop: Stopped) -> TestResult:
        if isinstance(stop, TooSlow):
            return TestResult("too_slow", f"It was stopped after {self._limit:.2g} s.")
        if isinstance(stop, OutOfMemory):
            return TestResult("out_of_memory")
        return TestResult("died", f"It gave no answer: {stop}.")
