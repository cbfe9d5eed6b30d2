"""Turns a run of a notebook into the parts of a report."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from grader.engine.relay import TestResult, TestRun
from grader.kinds.notebooks.runs import step_key
from grader.kinds.tests.results import ENDINGS, describe_result
from grader.notebook.model import NotebookQuestion, QuestionTest
from grader.report import CheckResult, FailedCell
from grader.runtime.messages import CellEvent
from grader.runtime.notebook.requests import Step
from grader.runtime.schemas import Error, Event
from grader.runtime.wire_format import InvalidMessage, decode_message

MAX_OUTPUT_BYTES = 4_000_000
"""For all that is kept for markers from one submission."""
MAX_EVENTS = 200
"""For one cell."""
MAX_FAILED_CELLS = 50
STOPS = {"too_slow": "TimeoutError", "out_of_memory": "MemoryError", "died": "RuntimeError"}
"""The outcomes that end a child, each with the kind of error that its cell is said to have."""


def describe_test(
    question: NotebookQuestion, test: QuestionTest, result: TestResult, details: bool
) -> CheckResult:
    repeats_title = not test.is_public and any(x.title == test.title for x in question.public_tests)
    title = f"{question.title}: {test.title}" + " (hidden)" * repeats_title
    check = describe_result(title, test.points, result, details)
    if message := test.success_message if check["verdict"] == "passed" else test.failure_message:
        # The author's message explains a wrong answer, but not a timeout.
        stopped = f"{check['message']} " if check["verdict"] not in ("passed", "wrong") else ""
        check["message"] = stopped + message
    check["question"] = question.name
    return check


def read_cells(
    steps: Sequence[Step], run: TestRun
) -> tuple[list[FailedCell], dict[str, list[Event]]]:
    """Returns the cells that failed, and the events of those whose output is kept."""
    failed, outputs, remaining = [], {}, MAX_OUTPUT_BYTES
    for step in steps:
        result = run.results.get(step_key(step["key"]))
        if step["kind"] != "cell" or not result:
            continue
        events: list[Event] = []
        for size, event in _decode_events(result):
            if event["type"] == "error":
                failed.append(FailedCell(cell=step["key"], error=event["error"]))
            if size > remaining or len(events) >= MAX_EVENTS:
                events.append({"type": "notice", "text": "The rest of the output was too large."})
                break
            remaining -= size
            events.append(event)
        if step["keep_output"] and events:
            outputs[step["key"]] = events
    return failed[:MAX_FAILED_CELLS], outputs


def _decode_events(result: TestResult) -> Iterator[tuple[int, Event]]:
    if kind := STOPS.get(result.outcome):
        cause = result.details or ENDINGS[result.outcome][1]
        error = Error(kind=kind, message=cause, line=None, frames=[], explanation="")
        yield 0, {"type": "error", "error": error}
    for text in result.outputs:
        with suppress(InvalidMessage):
            if isinstance(message := decode_message(text.encode(errors="replace")), CellEvent):
                yield len(text), message.event
