"""The JSON structures that the runtime produces for the page and for the grader."""

from typing import Any, NotRequired, TypedDict

Event = dict[str, Any]
"""One piece of a cell's output, such as text or a chart. The "type" key says which."""


class Frame(TypedDict):
    file: str
    line: int
    function: str
    code: str


class Error(TypedDict):
    kind: str
    message: str
    line: int | None
    """The line of the code that was run, for the editor to highlight."""
    frames: list[Frame]
    """The traceback, outermost frame first, with only the learner's own lines."""
    explanation: str
    """An explanation for a beginner, with any "did you mean". Empty if there is none."""


class Case(TypedDict):
    """One case of a check, formatted for display."""

    call: str
    """Python source that makes the case's calls when run after the learner's code."""
    expected: list[str]
    """The expected value in three pieces: before, at and after the first difference."""
    returned: NotRequired[list[str]]
    """The returned value in the same form. Absent if the code raised or did not finish."""
    difference: str
    output: str
    error: NotRequired[Error]


class Example(TypedDict):
    """A public case that a learner can try before submitting."""

    title: str
    call: str
    recording: str | None
    """The calls that `calls.examples.try_example` replays. None if only the check can judge."""
    output: NotRequired[str]
    """What a program should print. The title is then its input's path, and `call` that input."""
