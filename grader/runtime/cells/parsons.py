"""Judges the program of a Parsons problem, in the browser and for `etude check`."""

from collections.abc import Iterable, Sequence
from typing import TypedDict

from ..schemas import Error, Event
from .recorded import same_output
from .runner import Notebook, output_text


class ParsonsStep(TypedDict):
    """The program, or one of the tests that run after it in the same namespace."""

    name: str
    source: str
    expected: str | None
    """None if any output will do, provided that there is no error."""


class ParsonsFailure(TypedDict):
    step: int
    output: str
    error: Error | None


def find_failure(
    steps: Sequence[ParsonsStep], results: Iterable[Sequence[Event]]
) -> ParsonsFailure | None:
    """Return the first step that failed, given each step's events. Takes no result after that."""
    for index, (step, events) in enumerate(zip(steps, results, strict=True)):
        output, expected = output_text(events), step["expected"]
        error = next((event["error"] for event in events if event["type"] == "error"), None)
        # A notice says that the step was stopped, or that its output was cut off.
        is_cut_short = any(event["type"] == "notice" for event in events)
        if is_cut_short or (error if expected is None else not same_output(expected, output)):
            return ParsonsFailure(step=index, output=output, error=error)
    return None


def run_steps(steps: Sequence[ParsonsStep]) -> ParsonsFailure | None:
    """Run the steps in a new namespace, until one fails."""
    events: list[Event] = []
    notebook = Notebook(events.append)

    def run(step: ParsonsStep) -> list[Event]:
        events.clear()
        notebook.run(step["source"], step["name"])
        return events

    return find_failure(steps, map(run, steps))
