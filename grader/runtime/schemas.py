"""The JSON that the runtime sends to the page or the grader."""

from typing import Any, NotRequired, TypedDict

Event = dict[str, Any]
"""One thing that a running cell shows, told apart by its "type"."""


class Frame(TypedDict):
    file: str
    line: int
    function: str
    code: str


class Error(TypedDict):
    kind: str
    message: str
    line: int | None
    """The line to mark in the editor of the code that was run."""
    frames: list[Frame]
    """The learner's own lines, outermost first."""
    explanation: str
    """Plain words for a beginner, "did you mean" included; empty if there is nothing to add."""


class Case(TypedDict):
    """One case, as shown to a person."""

    call: str
    """Python that makes the case's calls when it is run after the learner's code."""
    expected: list[str]
    """Three pieces of text: before the first difference, the difference, and after it."""
    returned: NotRequired[list[str]]
    """Likewise; absent when the code raised or did not finish."""
    difference: str
    output: str
    error: NotRequired[Error]


class Example(TypedDict):
    """A public case that a learner can try before submitting."""

    title: str
    call: str
    recording: str | None
    """What `examples.try_example` replays; None when only the check itself can judge."""
