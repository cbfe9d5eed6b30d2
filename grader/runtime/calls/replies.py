"""Turns the reply to a call into an outcome, and describes an outcome for the learner."""

from dataclasses import dataclass
from typing import Any

from ..cells.output import printable
from ..messages import Query, Raised, Reply, Returned
from ..programs.difference import Mismatch, find_mismatch
from ..schemas import Case, Error
from .codec import decode
from .compare import Comparison, Difference
from .format import MAX_LENGTH, split_at_path
from .values import PrintedText

NOTHING_RAISED = "nothing"
"""What `raised()` returns for a call that raises no exception."""

RETURNED_NONE = Returned("null")
PRINTING = ("printed", "program")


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
        if query == "exception":
            return Outcome((reply.error["kind"], reply.error["message"]), error=reply.error)
        return Outcome(raised=reply.builtin_class, error=reply.error)
    if query == "raised":
        return Outcome(NOTHING_RAISED)
    if query == "exception":
        return Outcome(None)
    if isinstance(reply, Returned):
        return Outcome(decode(reply.encoded))
    return Outcome(unusable=reply.reason)


def describe_case(
    call: str,
    query: Query,
    expected: Any,
    outcome: Outcome | None,
    output: str,
    comparison: Comparison,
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
        found = comparison.difference(expected, outcome.value)
        if found and query in PRINTING and isinstance(outcome.value, PrintedText):
            return _describe_printing(case, find_mismatch([expected.pieces], outcome.value.pieces))
        path = found.path if found else None
        case["expected"] = _format_result(query, expected, path)
        case["returned"] = _format_result(query, outcome.value, path)
        if not found:
            return case
        case["difference"] = _explain_difference(query, found, expected, outcome.value, output)
    if outcome.error:
        case["error"] = outcome.error
    return case


def _describe_printing(case: Case, mismatch: Mismatch) -> Case:
    expected, printed, line, sentence = mismatch
    case["difference"] = printable(sentence)
    case["expected"], case["returned"] = (_split_at_line(x, line) for x in (expected, printed))
    return case


def _split_at_line(text: str, line: int | None) -> list[str]:
    """Returns printed text in three pieces: before, at and after a line."""
    lines = printable(text).splitlines(keepends=True) or ["(prints nothing)"]
    index = line - 1 if line else len(lines)
    before, after = "".join(lines[:index]), "".join(lines[index + 1 :])
    if len(before) > MAX_LENGTH:
        before = f"…{before[-MAX_LENGTH:]}"
    rest = ("".join(lines[index : index + 1]), after)
    return [before, *(x if len(x) <= MAX_LENGTH else f"{x[:MAX_LENGTH]}…" for x in rest)]


def _format_result(query: Query, value: Any, path: tuple[Any, ...] | None) -> list[str]:
    if query == "raised":
        text = f"raises {value}"
    elif query == "exception":
        text = f"raises {_exception_text(value)}"
    elif query in PRINTING and isinstance(value, str):
        return _split_at_line(value, None)
    elif query == "arguments" and isinstance(value, tuple) and len(value) == 1:
        return split_at_path(value[0], path and path[1:])
    elif query == "changed":
        text = "changes its arguments" if value else "leaves its arguments as they were"
    else:
        return split_at_path(value, path)
    return [text, "", ""] if path is None else ["", text, ""]


def _exception_text(value: tuple[str, str] | None) -> str:
    return f"{value[0]}({value[1]!r})" if value else NOTHING_RAISED


def _explain_difference(
    query: Query, found: Difference, expected: Any, returned: Any, output: str
) -> str:
    if query == "exception":
        query, expected, returned = "raised", _exception_text(expected), _exception_text(returned)
    if query == "arguments" and found.path:
        which = "its argument" if len(expected) == 1 else f"argument {found.path[0] + 1}"
        inside = Difference(found.path[1:], found.reason)
        return f"The call does not leave {which} as it should. {inside}"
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
    return str(found)
