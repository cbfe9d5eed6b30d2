"""Runs one case on code in the sandbox, and compares the result with the solution's."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from grader.api.callbacks import Callbacks
from grader.api.proxy import CallFailed
from grader.api.transcript import CallHandler, RecordedCall, Transcript
from grader.engine.submission_process import SubmissionProcess
from grader.exercise import ExerciseError
from grader.kinds.checks.suite import CHECK, CHECK_EXCEPTIONS, Reference
from grader.report import Verdict
from grader.runtime.calls.arguments import unpack_arguments
from grader.runtime.calls.codec import NotPlain
from grader.runtime.calls.session import OnCallBack
from grader.runtime.messages import (
    BUILTINS,
    Call,
    CallBack,
    CallBackResult,
    Reply,
    Returned,
    UnusableValue,
)
from grader.runtime.wire_format import reply_size
from grader.sandbox import Died, OutOfMemory, Stopped, TooSlow

REPLY_SIZE_BASE, REPLY_SIZE_FACTOR = 1 << 20, 20
"""A case's replies may hold BASE characters, plus FACTOR times as many as the solution's."""
ROUND_TRIP_BASE, ROUND_TRIP_FACTOR = 20_000, 20
"""The same for the number of operators and callbacks, whose time is mostly the grader's own."""

MAX_JUDGED, MAX_JUDGED_LENGTH = 8, 500
"""Limits on the replies whose verdicts a case remembers."""

RESOURCE_VERDICTS: frozenset[Verdict] = frozenset({"too_slow", "out_of_memory"})
"""The verdicts for using too much time or memory. Such a case is slow to run again."""


class TooManySteps(TooSlow):
    """The code yielded items, or called a check's function, far more often than the solution."""


@dataclass
class CaseRun:
    """The result of running one case."""

    reference: Reference
    steps: list[RecordedCall]
    callbacks: Callbacks
    verdict: Verdict = "passed"
    value: Any = None
    """What the check returned, unless an exception ended it."""
    ended_by: BaseException | None = None
    unanswered: Call | None = None
    """The call during which the code was stopped."""
    output: str = ""
    limit: float = 0.0
    cpu: float = 0.0


class _LimitedCalls:
    """Makes the calls of one case, and limits what they cost this process.

    It keeps the replies and answers the callbacks, and has no limits of its own on memory or time.
    """

    def __init__(self, run: CaseRun, process: SubmissionProcess) -> None:
        self._run, self._process = run, process
        solution = run.reference.recording
        solution_size = sum(reply_size(step.reply) for step in solution.steps)
        solution_trips = len(solution.steps) + solution.callbacks.call_count
        solution_size += solution.callbacks_size
        self._size_remaining = REPLY_SIZE_BASE + REPLY_SIZE_FACTOR * solution_size
        self._trips_remaining = ROUND_TRIP_BASE + ROUND_TRIP_FACTOR * solution_trips

    def make(self, call: Call, on_call_back: OnCallBack | None = None) -> RecordedCall:
        run = self._run
        run.unanswered = call
        if call.target == BUILTINS:
            self._count_round_trip()
        reply = self._process.call(call, on_call_back and partial(self._call_back, on_call_back))
        run.unanswered = None
        self._size_remaining -= reply_size(reply)
        if self._size_remaining < 0:
            reply = UnusableValue("it is too large")
        run.steps.append(RecordedCall(call, reply))
        return run.steps[-1]

    def _call_back(self, on_call_back: OnCallBack, request: CallBack) -> CallBackResult:
        self._count_round_trip()
        self._size_remaining -= len(request.encoded)
        if self._size_remaining < 0:
            raise Died("it passed too much data to the function that it was given")
        call = self._run.unanswered
        try:
            result = on_call_back(request)
        except NotPlain:
            raise self._process.reject_forgery() from None
        self._run.unanswered = call
        return result

    def _count_round_trip(self) -> None:
        self._trips_remaining -= 1
        if self._trips_remaining < 0:
            self._process.short_limits = True
            raise TooManySteps


def run_case(
    reference: Reference, process: SubmissionProcess, seconds: float | None = None
) -> CaseRun:
    """Runs a case. `seconds`, if given, replaces the check's own time limit."""
    run = CaseRun(reference, [], reference.recording.callbacks)
    calls = _LimitedCalls(run, process)
    try:
        limit = seconds or reference.check.seconds
        process.start_case(reference.case.code_seed, limit, exact=bool(seconds))
        # If every reply equals the solution's, the check would return the same value, so it need
        # not be run, unless the code is to call its functions. A case's calls go one at a time,
        # since a later one may reveal an earlier answer.
        if not run.callbacks.passed and all(
            calls.make(step.call).reply == step.reply for step in reference.steps
        ):
            run.value = reference.value
        elif (reply := _only_plain_reply(run)) and reply in reference.judged:
            run.verdict, run.value = reference.judged[reply]
        else:
            handler = _replay_then_call(reference, list(run.steps), calls.make, process)
            transcript = Transcript(handler, reference.settings, reference.recording)
            run.callbacks = transcript.recording.callbacks
            _judge(run, transcript)
            # A class gives the same wrong answers to the public cases again and again.
            is_reusable = len(run.steps) == 1 and not (run.ended_by or run.callbacks.passed)
            if reply and is_reusable and len(reference.judged) < MAX_JUDGED:
                reference.judged[reply] = run.verdict, run.value
    except Stopped as stop:
        run.verdict, run.ended_by = verdict_for_stop(stop), stop
    run.output, run.limit, run.cpu = process.output, process.limit, process.cpu
    return run


def _only_plain_reply(run: CaseRun) -> Returned | None:
    """Returns the run's only reply, if that is short and is all that the check has to go on."""
    match run.steps:
        case [RecordedCall(reply=Returned() as reply) as step] if not step.has_objects:
            return reply if len(reply.encoded) <= MAX_JUDGED_LENGTH else None
    return None


class _NeedsOtherCalls(BaseException):
    """Ends a check that makes a call which is not among those already made."""


def judge_replies(reference: Reference, replies: Sequence[Reply]) -> Verdict | None:
    """Judges replies to the solution's calls. Returns None if the check then makes other calls."""
    if list(replies) == [step.reply for step in reference.steps]:
        return "passed"
    steps = (
        RecordedCall(x.call, reply) for x, reply in zip(reference.steps, replies, strict=False)
    )

    def handler(call: Call, on_call_back: OnCallBack) -> RecordedCall:
        if not (step := next(steps, None)) or not is_same_call(step.call, call):
            raise _NeedsOtherCalls
        return step

    run = CaseRun(reference, [], Callbacks())
    try:
        _judge(run, Transcript(handler, reference.settings, reference.recording))
    except _NeedsOtherCalls:
        return None
    return run.verdict


def verdict_for_stop(stop: Stopped) -> Verdict:
    if isinstance(stop, TooSlow):
        return "too_slow"
    return "out_of_memory" if isinstance(stop, OutOfMemory) else "crashed"


def _replay_then_call(
    reference: Reference,
    already_made: list[RecordedCall],
    make_call: CallHandler,
    process: SubmissionProcess,
) -> CallHandler:
    """Returns a handler that first replays the calls already made, and then makes new ones."""

    already_made.reverse()

    def handler(call: Call, on_call_back: OnCallBack) -> RecordedCall:
        step = already_made.pop() if already_made else make_call(call, on_call_back)
        if not is_same_call(step.call, call):
            raise not_repeatable_error(reference)
        if not step.is_valid():
            raise process.reject_forgery()
        return step

    return handler


def _judge(run: CaseRun, transcript: Transcript) -> None:
    """Runs the check's function on the code's own replies, and sets the verdict of `run`."""
    reference, check = run.reference, run.reference.check
    try:
        run.value = transcript.to_plain(reference.run_again(transcript))
    except ExerciseError:
        raise
    except CHECK_EXCEPTIONS as error:
        # The check worked for the solution, so the code's replies must have caused this.
        crashed = isinstance(error, CallFailed) and error.step.outcome.raised
        run.verdict, run.ended_by = "crashed" if crashed else "wrong", error
        return
    if check.expect:
        passed = check.expect.is_met(run.value, reference.value)
    else:
        passed = not reference.comparison.difference(reference.value, run.value)
    run.verdict = "passed" if passed else "wrong"


def is_same_call(one: Call, other: Call) -> bool:
    # Equal arguments can have different pickles.
    return one == other or (
        one._replace(arguments=other.arguments) == other
        and repr(unpack_arguments(one.arguments)) == repr(unpack_arguments(other.arguments))
    )


def not_repeatable_error(reference: Reference) -> ExerciseError:
    hint = "use rng for all random values, and keep no state between cases"
    message = f"{reference.check.name} is not repeatable; {hint}"
    return ExerciseError(CHECK, reference.check.line, message)
