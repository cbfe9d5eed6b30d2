"""What came of a call, read from a reply that may have been forged, and told as a case."""

import builtins
import json
from dataclasses import dataclass
from typing import Any

from ..cells.output import printable
from ..schemas import Case, Error, Frame
from .codec import NotPlain, decode
from .compare import difference
from .format import marked
from .session import NOTHING_RAISED, Want


@dataclass(frozen=True)
class Outcome:
    value: Any = None
    raised: str | None = None
    """The nearest built-in class of what it raised."""
    error: Error | None = None
    unusable: str | None = None
    """Why its value could not be sent."""

    @property
    def failed(self) -> bool:
        return self.raised is not None or self.unusable is not None


def read_reply(reply: str, want: Want) -> Outcome:
    """Raises NotPlain if this is no reply that a session would give."""
    letter, text = reply[:1], reply[1:]
    if letter == "x":
        match decode_json(text):
            case [str(name), error] if isinstance(vars(builtins).get(name), type):
                if want == "raised":
                    return Outcome(value=name, error=read_error(error))
                return Outcome(raised=name, error=read_error(error))
    elif letter in ("v", "u") and want == "raised":
        return Outcome(NOTHING_RAISED)
    elif letter == "v":
        return Outcome(decode(text))
    elif letter == "u":
        return Outcome(unusable=printable(text[:100]))
    raise NotPlain("it is not a reply")


def decode_json(text: str | bytes) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise NotPlain("it is not JSON") from error


def read_error(data: Any) -> Error:
    try:
        frames = [
            Frame(
                file=_text(each["file"], 100),
                line=_line(each["line"]),
                function=_text(each["function"], 100),
                code=_text(each["code"], 400),
            )
            for each in data["frames"][:12]
        ]
        return Error(
            kind=_text(data["kind"], 100),
            message=_text(data["message"], 2_100),
            line=None if data["line"] is None else _line(data["line"]),
            frames=frames,
            explanation=_text(data["explanation"], 1_000),
        )
    except (KeyError, TypeError, ValueError, OverflowError) as error:
        raise NotPlain("it is not an error") from error


def _text(value: Any, longest: int) -> str:
    if not isinstance(value, str):
        raise TypeError
    return printable(value[:longest])


def _line(value: Any) -> int:
    return max(1, min(int(value), 10**6))


def describe_case(
    call: str, want: Want, expected: Any, outcome: Outcome | None, output: str, tolerance: float
) -> Case:
    """A case for a person to read. No `outcome` means that the code did not finish."""
    case = Case(call=call, expected=_said(want, expected, None), difference="", output=output)
    if outcome is None:
        return case
    if outcome.unusable:
        case["difference"] = f"What came back cannot be the answer: {outcome.unusable}."
    elif not outcome.failed:
        found = difference(expected, outcome.value, tolerance)
        path = found.path if found else None
        case["expected"] = _said(want, expected, path)
        case["returned"] = _said(want, outcome.value, path)
        if not found:
            return case
        case["difference"] = _why(want, expected, outcome.value, output) or str(found)
    if outcome.error:
        case["error"] = outcome.error
    return case


def _said(want: Want, value: Any, path: tuple[Any, ...] | None) -> list[str]:
    if want == "raised":
        text = f"raises {value}"
    elif want == "changed":
        text = "changes its arguments" if value else "leaves its arguments as they were"
    else:
        return marked(value, path)
    return [text, "", ""] if path is None else ["", text, ""]


def _why(want: Want, expected: Any, returned: Any, output: str) -> str | None:
    if want == "raised":
        return f"The call should raise {expected}, but it raised {returned}."
    if want == "changed":
        if expected:
            return "The call should change what it is given, and did not."
        return "The call changed what it was given. Work on a copy."
    if returned is None and output:
        return "It printed something but returned None. Use return, not print, to give the answer."
    if returned is None:
        return "It returned None, as a function does when it ends without reaching a return."
    return None
