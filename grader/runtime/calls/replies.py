"""Turns the reply to a call into an outcome, and describes an outcome for the learner."""

from dataclasses import dataclass
from typing import Any

from ..messages import Query, Raised, Reply, Returned
from ..schemas import Case, Error
from .codec import decode
from .compare import find_difference
from .format import split_at_path

NOTHING_RAISED = "nothing"
"""What `raised()` returns for a call that raises no exception."""

RETURNED_NONE = Returned("null")


@dataclass(frozen=True)
class Outcome:
    """The result of a call, as a check sees it."""

    value: Any = None
    raised: str | None = None
    """The nearest built-in class of an exception that the check did not ask about."""
    error: Error | None = None
    unusable: str | None = None
    """Why the returned value could not be sent."""

    @property
    def failed(self) -> bool:
        return self.raised is not None or self.unusable is not None


def read_reply(reply: Reply, query: Query) -> Outcome:
    """Returns the outcome of a call. Raises NotPlain if its value is not a valid encoding."""
    if isinstance(reply, Raised):
        if query == "raised":
            return Outcome(value=reply.builtin_class, error=reply.error)
        return Outcome(raised=reply.builtin_class, error=reply.error)
    if query == "raised":
        return Outcome(NOTHING_RAISED)
    if isinstance(reply, Returned):
        return Outcome(decode(reply.encoded))
    return Outcome(unusable=reply.reason)


def describe_case(
    call: str, query: Query, expected: Any, outcome: Outcome | None, output: str, tolerance: float
) -> Case:
    """Formats a case for display. `outcome` is None if the code did not finish."""
    case = Case(
        call=call, expected=_format_result(query, expected, None), difference="", output=output
    )
    if outcome is None:
        return case
    if outcome.unusable:
        case["difference"] = f"What came back cannot be the answer: {outcome.unusable}."
    elif not outcome.failed:
        found = find_difference(expected, outcome.value, tolerance)
        path = found.path if found else None
        case["expected"] = _format_result(query, expected, path)
        case["returned"] = _format_result(query, outcome.value, path)
        if not found:
            return case
        case["difference"] = _explain_difference(query, expected, outcome.value, output) or str(
            found
        )
    if outcome.error:
        case["error"] = outcome.error
    return case


def _format_result(query: Query, value: Any, path: tuple[Any, ...] | None) -> list[str]:
    if query == "raised":
        text = f"raises {value}"
    elif query == "changed":
        text = "changes its arguments" if value else "leaves its arguments as they were"
    else:
        return split_at_path(value, path)
    return [text, "", ""] if path is None else ["", text, ""]


def _explain_difference(query: Query, expected: Any, returned: Any, output: str) -> str | None:
    """Returns an explanation where there is a better one than the comparison of two values."""
    if query == "raised":
        return f"The call should raise {expected}, but it raised {returned}."
    if query == "changed":
        if expected:
            return "The call should change what it is given, and did not."
        return "The call changed what it was given. Work on a copy."
    if returned is None and output:
        return "It printed something but returned None. Use return, not print, to give the answer."
    if returned is None:
        return "It returned None, as a function does when it ends without reaching a return."
    return None
