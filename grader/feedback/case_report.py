"""Finds the checks that hand back what calls gave them, untouched.

Such a case can be judged and explained call by call, and so in the browser, without the check.
"""

import json
from collections.abc import Iterator
from typing import Any, NoReturn

from grader.feedback.call_source import call_source
from grader.kinds.checks.proxy import CallFailed, Proxy, RecordedCall, Transcript, handle_of
from grader.kinds.checks.run_case import CaseRun
from grader.kinds.checks.suite import FAILURES, Reference, Suite
from grader.runtime.calls.codec import encode
from grader.runtime.calls.compare import difference
from grader.runtime.calls.format import brief
from grader.runtime.calls.replies import Outcome, describe_case
from grader.runtime.calls.session import Want, unpack_arguments
from grader.runtime.cells.output import printable
from grader.runtime.schemas import Case, Example
from grader.sandbox import Stopped


class Sealed:
    """Stands in for what a call gave, and objects to being looked at."""

    def __init__(self, step: int) -> None:
        self.step = step

    def _refuse(self, *_: object) -> NoReturn:
        raise TypeError

    __bool__ = __eq__ = __hash__ = __repr__ = _refuse


class _Sealing(Transcript):
    def seen(self, value: Any) -> Any:
        return value if isinstance(value, Proxy) else Sealed(len(self.steps) - 1)


def compared_steps(reference: Reference) -> frozenset[int]:
    """The steps whose results are the check's whole value; none if it works anything out."""
    if reference.check.expect:
        return frozenset()
    recorded = iter(reference.steps)
    transcript = _Sealing(lambda call: next(recorded))
    try:
        leaves = list(_leaves(reference.play(transcript)))
    except FAILURES:
        return frozenset()
    if next(recorded, None) or not all(isinstance(leaf, Sealed) for leaf in leaves):
        return frozenset()
    return frozenset(leaf.step for leaf in leaves)


def _leaves(value: Any) -> Iterator[Any]:
    if isinstance(value, list | tuple | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _leaves(item)
    else:
        yield value


LONGEST_CALL = 100_000


def report_case(tried: CaseRun, suite: Suite) -> Case:
    reference, check = tried.reference, tried.reference.check
    steps = tried.steps + ([RecordedCall(tried.unanswered, "")] if tried.unanswered else [])
    steps = steps or reference.steps[:1]

    def tell(shown: int, want: Want, expected: Any, outcome: Outcome | None) -> Case:
        call = "\n".join(filter(None, call_source(steps[: shown + 1], suite.parameters)))
        if len(call) > LONGEST_CALL:
            call = call[:LONGEST_CALL] + "\n# The rest is too long to show."
        return describe_case(
            printable(call), want, expected, outcome, tried.output, check.tolerance
        )

    at, last = _telling_step(tried, steps), len(steps) - 1
    if at is not None:
        finished = not isinstance(tried.ended_by, Stopped)
        outcome = steps[at].outcome if finished else None
        case = tell(at, steps[at].call.want, reference.steps[at].outcome.value, outcome)
    elif isinstance(tried.ended_by, Stopped):
        case = tell(last, "value", reference.value, None)
    elif isinstance(tried.ended_by, CallFailed):
        case = tell(last, "value", reference.value, steps[last].outcome)
    else:
        gave = steps[last].outcome if tried.ended_by else Outcome(tried.value)
        case = tell(last, "value", reference.value, gave)
        if case["difference"] and gave.value is not None:
            case["difference"] = f"In what the check made of your answers: {case['difference']}"
    if check.expect:
        _as_score(case, tried)
    if isinstance(tried.ended_by, AssertionError) and str(tried.ended_by):
        case["difference"] = printable(str(tried.ended_by)[:500])
    return case


def _telling_step(tried: CaseRun, steps: list[RecordedCall]) -> int | None:
    """The one call that shows what went wrong, if one does and the solution made it too."""
    ours = tried.reference.steps
    shared = range(min(len(steps), len(ours)))

    def differs(at: int) -> bool:
        wanted, got = ours[at].outcome.value, steps[at].outcome.value
        return bool(difference(wanted, got, tried.reference.check.tolerance))

    if isinstance(tried.ended_by, Stopped | CallFailed):
        last = len(steps) - 1
        return last if last in shared and steps[last].call[1:3] == ours[last].call[1:3] else None
    if tried.ended_by:
        # What a call gives where the solution gives None is seldom what upset the check.
        return next((at for at in shared if ours[at].reply != "vnull" and differs(at)), None)
    compared = sorted(compared_steps(tried.reference).intersection(shared))
    if tried.verdict == "passed":
        return compared[-1] if compared else None
    return next(filter(differs, compared), None)


def _as_score(case: Case, tried: CaseRun) -> None:
    assert tried.reference.check.expect
    needed = tried.reference.check.expect.words(tried.reference.value)
    case["expected"] = [f"a score of {needed}", "", ""]
    if tried.ended_by:
        return
    score = f"{tried.value:.4g}" if isinstance(tried.value, float) else brief(tried.value)
    if tried.verdict == "passed":
        case["returned"], case["difference"] = [f"a score of {score}", "", ""], ""
    else:
        case["returned"] = ["a score of ", score, ""]
        case["difference"] = f"On this case your answer scores {score}, and needs {needed}."


def make_example(reference: Reference, suite: Suite) -> Example:
    code = call_source(reference.steps, suite.parameters)
    compared = compared_steps(reference)
    steps = [
        {
            **step.call._asdict(),
            "arguments": encode(unpack_arguments(step.call.arguments), handle_of),
            "code": code[at],
            "reply": step.reply,
            # Later calls may be made on an object, so it must be there.
            "compared": at in compared or step.reply.startswith('v{"object"'),
        }
        for at, step in enumerate(reference.steps)
    ]
    recording = {
        "names": suite.names,
        "seed": reference.case.luck,
        "tolerance": reference.check.tolerance,
        "steps": steps,
    }
    return Example(
        title=reference.check.title,
        call="\n".join(filter(None, code)),
        recording=json.dumps(recording) if compared else None,
    )
