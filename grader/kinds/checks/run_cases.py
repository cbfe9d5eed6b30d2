"""Runs a check's cases in order, and sends quick ones ahead so that each costs no round trip.

The code could read a case that was sent ahead before it answers the present one. So a case is sent
ahead only if it is one call with random data of its own, which says nothing about another case's
answer. Within a case, a call can give away an earlier answer, so those always go one at a time.
"""

from collections import deque
from collections.abc import Iterable, Iterator

from grader.engine.submission_process import SubmissionProcess
from grader.kinds.checks.run_case import CaseRun, run_case
from grader.kinds.checks.suite import Reference
from grader.runtime.messages import MakeCall

QUICK_SECONDS = 0.001
"""Slower code gains little from cases sent ahead, and is timed more exactly without them."""


def run_cases(references: Iterable[Reference], process: SubmissionProcess) -> Iterator[CaseRun]:
    """Yields the run of each case. The caller may stop early."""
    sent: deque[Reference] = deque()
    is_quick = False
    for reference in references:
        if is_quick and (call := _independent_call(reference)) and process.send_ahead(call):
            sent.append(reference)
            continue
        while sent:
            yield run_case(sent.popleft(), process)
        run = run_case(reference, process)
        is_quick = run.cpu < QUICK_SECONDS
        yield run
    while sent:
        yield run_case(sent.popleft(), process)


def _independent_call(reference: Reference) -> MakeCall | None:
    """Returns the case's only call, if the case may be sent ahead."""
    recording = reference.recording
    match recording.steps:
        case [step] if recording.is_random and not (step.has_objects or recording.callbacks.passed):
            return MakeCall(step.call, reference.case.code_seed)
    return None
