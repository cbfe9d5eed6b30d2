"""What the grader answers. Reports are plain JSON, so they are stored and sent as they are."""

from typing import Literal, NotRequired, TypedDict

from grader.runtime.schemas import Case, Error

Verdict = Literal[
    "passed", "wrong", "crashed", "too_slow", "out_of_memory", "invalid", "grader_error"
]

NOT_ATTEMPTS: frozenset[Verdict] = frozenset({"invalid", "grader_error"})


class CheckResult(TypedDict):
    title: str
    verdict: Verdict
    weight: float
    message: NotRequired[str]
    case: NotRequired[Case]
    """A public case, never a hidden one, except in the staff's `inspect`."""


class Diagnosis(TypedDict):
    mistake: str
    message: str


class Report(TypedDict):
    verdict: Verdict
    score: float
    checks: list[CheckResult]
    message: NotRequired[str]
    """Why no check could run."""
    error: NotRequired[Error]
    """The learner's syntax error, or what their code raised as it loaded."""
    diagnosis: NotRequired[Diagnosis]
    fault: NotRequired[str]
    """The cause of a `grader_error`. For staff alone: it may quote a check or a hidden input."""


def grader_error(fault: str) -> Report:
    return {
        "verdict": "grader_error",
        "score": 0.0,
        "checks": [],
        "message": "This could not be graded, through no fault of yours. It is not an attempt.",
        "fault": fault,
    }
