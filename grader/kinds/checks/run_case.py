"""Runs one case on code in the sandbox, and compares the result with the solution's."""

from dataclasses import dataclass
from typing import Any

from grader.engine.submission_process import SubmissionProcess
from grader.exercise import ExerciseError
from grader.kinds.checks.proxy import CallFailed, CallHandler, RecordedCall, Transcript, get_handle
from grader.kinds.checks.suite import CHECK, CHECK_EXCEPTIONS, Reference
from grader.report import Verdict
from grader.runtime.calls.codec import to_plain
from grader.runtime.calls.compare import find_difference
from grader.runtime.messages import Call, UnusableValue, reply_size, unpack_arguments
from grader.sandbox import OutOfMemory, Stopped, TooSlow

REPLY_SIZE_BASE, REPLY_SIZE_FACTOR = 1 << 20, 20
"""A case's replies may hold BASE characters, plus FACTOR times as many as the solution's."""

RESOURCE_VERDICTS: frozenset[Verdict] = frozenset({"too_slow", "out_of_memory"})
"""The verdicts for using too much time or memory. Such a case is slow to run again."""


@dataclass
class CaseRun:
    """The result of running one case."""

    reference: Reference
    steps: list[RecordedCall]
    verdict: Verdict = "passed"
    value: Any = None
    """What the check returned, unless an exception ended it."""
    ended_by: BaseException | None = None
    unanswered: Call | None = None
    """The call during which the code was stopped."""
    output: str = ""
    limit: float = 0.0
    cpu: float = 0.0


def run_case(
    reference: Reference, process: SubmissionProcess, seconds: float | None = None
) -> CaseRun:
    """Runs a case. `seconds`, if given, replaces the check's own time limit."""
    run = CaseRun(reference, [])
    solution_size = sum(reply_size(step.reply) for step in reference.steps)
    size_remaining = REPLY_SIZE_BASE + REPLY_SIZE_FACTOR * solution_size

    def make_call(call: Call) -> RecordedCall:
        nonlocal size_remaining
        run.unanswered = call
        reply = process.call(call)
        run.unanswered = None
        # Replies are kept in this process, which has no limit on its memory.
        size_remaining -= reply_size(reply)
        if size_remaining < 0:
            reply = UnusableValue("it is too large")
        run.steps.append(RecordedCall(call, reply))
        return run.steps[-1]

    try:
        limit = seconds or reference.check.seconds
        process.start_case(reference.case.code_seed, limit, exact=bool(seconds))
        # If every reply equals the solution's, the check would return the same value, so it need
        # not be run. Calls are sent one at a time, since a later one may reveal an earlier answer.
        if all(make_call(step.call).reply == step.reply for step in reference.steps):
            run.value = reference.value
        else:
            handler = _replay_then_call(reference, list(run.steps), make_call, process)
            _judge(run, Transcript(handler))
    except Stopped as stop:
        run.verdict, run.ended_by = verdict_for_stop(stop), stop
    run.output, run.limit, run.cpu = process.output, process.limit, process.cpu
    return run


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

    def handler(call: Call) -> RecordedCall:
        step = already_made.pop(0) if already_made else make_call(call)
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
        run.value = to_plain(reference.run_again(transcript), get_handle)
    except ExerciseError:
        raise
    except CHECK_EXCEPTIONS as error:
        # The check worked for the solution, so the code's replies must have caused this.
        crashed = isinstance(error, CallFailed) and run.steps[-1].outcome.raised
        run.verdict, run.ended_by = "crashed" if crashed else "wrong", error
        return
    if check.expect:
        passed = check.expect.is_met(run.value, reference.value)
    else:
        passed = not find_difference(reference.value, run.value, check.tolerance)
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
