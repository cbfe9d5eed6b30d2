"""A case as people see it: an attempt told in full, or an example to try."""

import json
from typing import Any

from grader.attempt import Attempt
from grader.direct import compared_steps
from grader.proxy import CallFailed, Step, handle_of
from grader.runtime.compare import difference
from grader.runtime.outcomes import Outcome, told
from grader.runtime.output import printable
from grader.runtime.session import Want, unpack
from grader.runtime.shapes import Case, Example
from grader.runtime.show import brief
from grader.runtime.values import encode
from grader.sandbox import Stopped
from grader.script import script
from grader.suite import Reference, Suite

LONGEST_CALL = 100_000


def case_of(tried: Attempt, suite: Suite) -> Case:
    reference, check = tried.reference, tried.reference.check
    steps = tried.steps + ([Step(tried.unanswered, "")] if tried.unanswered else [])
    steps = steps or reference.steps[:1]

    def tell(shown: int, want: Want, expected: Any, outcome: Outcome | None) -> Case:
        call = "\n".join(filter(None, script(steps[: shown + 1], suite.parameters)))
        if len(call) > LONGEST_CALL:
            call = call[:LONGEST_CALL] + "\n# The rest is too long to show."
        return told(printable(call), want, expected, outcome, tried.output, check.tolerance)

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


def _telling_step(tried: Attempt, steps: list[Step]) -> int | None:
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


def _as_score(case: Case, tried: Attempt) -> None:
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


def example_of(reference: Reference, suite: Suite) -> Example:
    code = script(reference.steps, suite.parameters)
    compared = compared_steps(reference)
    steps = [
        {
            **step.call._asdict(),
            "arguments": encode(unpack(step.call.arguments), handle_of),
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
