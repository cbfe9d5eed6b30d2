"""Describes a case for display: a failure in a report, or an example on the exercise's page.

Many checks return the results of their calls unchanged. Such a case can be judged and explained
call by call, without the check's function, so its example can also run in the browser.
"""

import json
from collections.abc import Iterator
from typing import Any, NoReturn

from grader.api.proxy import CallFailed, Proxy
from grader.api.transcript import RecordedCall, Transcript
from grader.engine.source_rules import rules_of
from grader.kinds.checks.feedback.call_source import call_source
from grader.kinds.checks.run_case import CaseRun
from grader.kinds.checks.suite import CHECK_EXCEPTIONS, Reference, Suite
from grader.runtime.calls.format import short_repr
from grader.runtime.calls.replies import RETURNED_NONE, Outcome, describe_case
from grader.runtime.calls.values import Handle
from grader.runtime.cells.output import printable
from grader.runtime.messages import BUILTINS, Query, UnusableValue
from grader.runtime.schemas import Case, Example
from grader.runtime.wire_format import step_to_json
from grader.sandbox import Stopped

MAX_CALL_LENGTH = 100_000


class _OpaqueResult:
    """Replaces the result of a call, and raises if the check tries to use it."""

    def __init__(self, step: int) -> None:
        self.step = step

    def _raise(self, *_: object) -> NoReturn:
        raise TypeError

    __bool__ = __eq__ = __hash__ = __repr__ = _raise


class _OpaqueTranscript(Transcript):
    def wrap_result(self, value: Any, index: int) -> Any:
        return value if isinstance(value, Proxy) else _OpaqueResult(index)


def _run_unseen(reference: Reference) -> list[Any] | None:
    """Returns the parts of a check's result if it never looks at the code's answers, or None."""
    recorded = iter(reference.steps)
    transcript = _OpaqueTranscript(
        lambda *_: next(recorded), reference.settings, reference.recording
    )
    try:
        leaves = list(_leaves(reference.run_again(transcript)))
    except CHECK_EXCEPTIONS:
        return None
    return None if next(recorded, None) else leaves


def ignores_answers(reference: Reference) -> bool:
    """True if the check returns None for this case, whatever the code answers."""
    if reference.value is not None or reference.recording.callbacks.passed:
        return False
    return [leaf is None for leaf in _run_unseen(reference) or ()] == [True]


def _compared_steps(reference: Reference) -> frozenset[int]:
    """Returns the indexes of the steps whose results the check returns unchanged.

    The set is empty if the check computes anything from a result, or returns anything else.
    """
    # A loop's length, or a handler for an exception, makes the result depend on more than values.
    steers = any(x.outcome.failed or x.call[:2] == (BUILTINS, "iter") for x in reference.steps)
    leaves = None if reference.check.expect or steers else _run_unseen(reference)
    if not leaves or not all(isinstance(leaf, _OpaqueResult) for leaf in leaves):
        return frozenset()
    return frozenset(leaf.step for leaf in leaves)


def _leaves(value: Any) -> Iterator[Any]:
    if isinstance(value, list | tuple | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _leaves(item)
    else:
        yield value


def report_case(run: CaseRun, suite: Suite) -> Case:
    """Describes a case: its calls, the expected and actual results, and how they differ."""
    reference, check = run.reference, run.reference.check
    steps = list(run.steps)
    if isinstance(run.ended_by, CallFailed):
        # Leave out what the check did as the exception passed through it, such as ending a `with`.
        while steps[-1] is not run.ended_by.step:
            steps.pop()
    if run.unanswered:
        steps.append(RecordedCall(run.unanswered, UnusableValue("the call did not finish")))
    steps = steps or reference.steps[:1]

    def describe(shown: int, query: Query, expected: Any, outcome: Outcome | None) -> Case:
        call = "\n".join(filter(None, call_source(steps[: shown + 1], suite, run.callbacks)))
        if len(call) > MAX_CALL_LENGTH:
            call = call[:MAX_CALL_LENGTH] + "\n# The rest is too long to show."
        comparison = reference.comparison
        return describe_case(printable(call), query, expected, outcome, run.output, comparison)

    index, last = _find_step_to_show(run, steps), len(steps) - 1
    if index is not None:
        finished = not isinstance(run.ended_by, Stopped)
        outcome = steps[index].outcome if finished else None
        case = describe(
            index, steps[index].call.query, reference.steps[index].outcome.value, outcome
        )
    elif isinstance(run.ended_by, Stopped):
        case = describe(last, "value", reference.value, None)
    elif isinstance(run.ended_by, CallFailed):
        case = describe(last, "value", reference.value, steps[last].outcome)
    else:
        outcome = steps[last].outcome if run.ended_by else Outcome(run.value)
        case = describe(last, "value", reference.value, outcome)
        is_last_answer = all(
            short_repr(value) == short_repr(step.outcome.value)
            for value, step in ((reference.value, reference.steps[-1]), (run.value, steps[last]))
        )
        if case["difference"] and outcome.value is not None and not is_last_answer:
            case["difference"] = f"The check computed this from your answers. {case['difference']}"
    if check.expect:
        _describe_score(case, run)
    if _is_failed_assert(run.ended_by) and str(run.ended_by):
        case["difference"] = printable(str(run.ended_by)[:500])
    return case


def _is_failed_assert(error: BaseException | None) -> bool:
    return isinstance(error, AssertionError) and not isinstance(error, CallFailed)


def _find_step_to_show(run: CaseRun, steps: list[RecordedCall]) -> int | None:
    """Returns the index of the one call that shows what went wrong, if the solution made it too."""
    solution_steps = run.reference.steps
    shared = range(min(len(steps), len(solution_steps)))

    def differs(index: int) -> bool:
        wanted, got = solution_steps[index].outcome.value, steps[index].outcome.value
        return bool(run.reference.comparison.difference(wanted, got))

    if isinstance(run.ended_by, Stopped | CallFailed):
        last = len(steps) - 1
        if last not in shared:
            return None
        made, expected = steps[last].call, solution_steps[last].call
        return last if (made.name, made.query) == (expected.name, expected.query) else None
    if run.ended_by:
        # Skip calls for which the solution returns None: their result rarely breaks a check.
        return next(
            (
                index
                for index in shared
                if solution_steps[index].reply != RETURNED_NONE and differs(index)
            ),
            None,
        )
    compared = sorted(_compared_steps(run.reference).intersection(shared))
    if run.verdict == "passed":
        return compared[-1] if compared else None
    return next(filter(differs, compared), None)


def _describe_score(case: Case, run: CaseRun) -> None:
    """Rewrites the case of a scored check to compare its score with the bound."""
    assert run.reference.check.expect
    needed = run.reference.check.expect.describe(run.reference.value)
    case["expected"] = [f"a score of {needed}", "", ""]
    if run.ended_by:
        return
    score = f"{run.value:.4g}" if isinstance(run.value, float) else short_repr(run.value)
    if run.verdict == "passed":
        case["returned"], case["difference"] = [f"a score of {score}", "", ""], ""
    else:
        case["returned"] = ["a score of ", score, ""]
        case["difference"] = f"On this case your answer scores {score}, and needs {needed}."


def _needs_server(reference: Reference, suite: Suite) -> bool:
    """True if replaying the calls in the browser could give another verdict than the check."""
    recording = reference.recording
    # The browser has no check to call back, loads only what the code imports, and runs one file.
    if recording.callbacks.passed or recording.packages or suite.exercise.several_files:
        return True
    # An operator also works on plain data, which a function may return in place of an object.
    calls = [step for step in reference.steps if step.call.target != BUILTINS]
    classes = suite.solution.object_classes
    returns_objects = any(step.has_objects and step.call.name not in classes for step in calls)
    return returns_objects and len(calls) < len(reference.steps)


def make_example(reference: Reference, suite: Suite) -> Example:
    """Makes an example from a public case, with a recording if the browser can judge it."""
    code = call_source(reference.steps, suite, reference.recording.callbacks)
    call, compared = "\n".join(filter(None, code)), _compared_steps(reference)
    if not compared or _needs_server(reference, suite):
        return Example(title=reference.check.title, call=call, recording=None)
    steps = [
        {
            **step_to_json(step.call, step.reply),
            "code": code[index],
            # A returned object is always compared, since later calls may need it.
            "compared": index in compared or isinstance(step.outcome.value, Handle),
        }
        for index, step in enumerate(reference.steps)
    ]
    replay = {
        "file": suite.exercise.main_file,
        "names": suite.required_names,
        "classes": suite.solution.object_classes,
        "rules": rules_of(suite.exercise),
        "seed": reference.case.code_seed,
        "tolerance": reference.check.tolerance,
        "exact": suite.exercise.exact_types,
        "steps": steps,
    }
    return Example(title=reference.check.title, call=call, recording=json.dumps(replay))
