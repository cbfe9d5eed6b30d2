"""One case, tried on other code than the solution."""

from dataclasses import dataclass
from typing import Any

from grader.engine.submission_process import SubmissionProcess
from grader.exercise import ExerciseError
from grader.kinds.checks.proxy import Answer, CallFailed, RecordedCall, Transcript, handle_of
from grader.kinds.checks.suite import CHECK, FAILURES, Reference
from grader.report import Verdict
from grader.runtime.calls.codec import plain
from grader.runtime.calls.compare import difference
from grader.runtime.calls.session import Call, unpack_arguments
from grader.sandbox import OutOfMemory, Stopped, TooSlow

ROOM, ROOM_PER_CHARACTER = 1 << 20, 20
"""The characters that a case's replies may take: so many, and more for each of the solution's."""


@dataclass
class CaseRun:
    reference: Reference
    steps: list[RecordedCall]
    verdict: Verdict = "passed"
    value: Any = None
    """What the check returned, unless something ended it first."""
    ended_by: BaseException | None = None
    unanswered: Call | None = None
    output: str = ""
    limit: float = 0.0
    cpu: float = 0.0


def run_case(
    reference: Reference, contestant: SubmissionProcess, seconds: float | None = None
) -> CaseRun:
    """`seconds` replaces the check's own limit."""
    result = CaseRun(reference, [])
    room = ROOM + ROOM_PER_CHARACTER * sum(len(step.reply) for step in reference.steps)

    def ask(call: Call) -> RecordedCall:
        nonlocal room
        result.unanswered = call
        step = contestant.call(call)
        result.unanswered = None
        # Replies are kept in this process, which has no limit on its memory.
        room -= len(step.reply)
        result.steps.append(step if room >= 0 else RecordedCall(call, "uit is too large"))
        return result.steps[-1]

    try:
        contestant.begin(reference.case.luck, seconds or reference.check.seconds, bool(seconds))
        # While the replies are the solution's, so is the check's course, and it need not be run.
        # Calls go one at a time, because a later one may give away an earlier answer.
        if all(ask(step.call).reply == step.reply for step in reference.steps):
            result.value = reference.value
        else:
            _judge(result, Transcript(_resuming(reference, list(result.steps), ask, contestant)))
    except Stopped as stop:
        result.verdict, result.ended_by = verdict_on(stop), stop
    result.output, result.limit, result.cpu = contestant.output, contestant.limit, contestant.cpu
    return result


def verdict_on(stop: Stopped) -> Verdict:
    if isinstance(stop, TooSlow):
        return "too_slow"
    return "out_of_memory" if isinstance(stop, OutOfMemory) else "crashed"


def _resuming(
    reference: Reference, made: list[RecordedCall], ask: Answer, contestant: SubmissionProcess
) -> Answer:
    """Answers a check that is run afresh: from the calls already made, then with new ones."""

    def answer(call: Call) -> RecordedCall:
        step = made.pop(0) if made else ask(call)
        if not same_call(step.call, call):
            raise unrepeatable(reference)
        if not step.is_readable():
            raise contestant.disqualified()
        return step

    return answer


def _judge(result: CaseRun, transcript: Transcript) -> None:
    reference, check = result.reference, result.reference.check
    try:
        result.value = plain(reference.play(transcript), handle_of)
    except ExerciseError:
        raise
    except FAILURES as problem:
        # The check worked for the solution, so this is the doing of what the code gave it.
        crashed = isinstance(problem, CallFailed) and result.steps[-1].outcome.raised
        result.verdict, result.ended_by = "crashed" if crashed else "wrong", problem
        return
    if check.expect:
        right = check.expect.holds(result.value, reference.value)
    else:
        right = not difference(reference.value, result.value, check.tolerance)
    result.verdict = "passed" if right else "wrong"


def same_call(one: Call, other: Call) -> bool:
    # Equal arguments need not pickle alike.
    return one == other or (
        one[:3] == other[:3]
        and repr(unpack_arguments(one.arguments)) == repr(unpack_arguments(other.arguments))
    )


def unrepeatable(reference: Reference) -> ExerciseError:
    cure = "take all chance from rng, and keep no state between cases"
    message = f"{reference.check.name} is not repeatable; {cure}"
    return ExerciseError(CHECK, reference.check.line, message)
