"""Adds a hint to the errors that authors commonly meet in a `check.py`.

Python's own message for these names one of the grader's classes, which an author does not know.
"""

import re
from pathlib import Path
from traceback import StackSummary

import grader
from grader.api.rng import Rng
from grader.runtime.calls.codec import NotPlain

CHECK_OPTIONS = "it takes cases, weight, tolerance, seconds, expect, slowdown, growth and arrays"

# Python gives these errors no attribute that identifies the object, so its message is searched.
HINTS_BY_PYTHON_MESSAGE = {
    r"^catching classes that": "to ask for one of the code's own exceptions, use exception()",
    r"^check\(\) got an": CHECK_OPTIONS,
}


def with_hint(error: BaseException) -> str:
    """Returns the message for an error in a check, followed by a hint if there is one."""
    if isinstance(error, NotPlain):
        return str(error)
    kind = type(error).__name__
    hint = _find_hint(error)
    return f"{kind}: {error}; {hint}" if hint else f"{kind}: {error}"


def describe_grader_origin(frames: StackSummary) -> str:
    """Names the grader's own line if an error began there, and was not raised on purpose."""
    root, last = Path(grader.__file__).parent, frames[-1]
    if not Path(last.filename).is_relative_to(root) or (last.line or "").startswith("raise"):
        return ""
    place = f"{Path(last.filename).relative_to(root.parent)}:{last.lineno}"
    return f" (raised in Etude's {place}; if this line is right, that is a bug in Etude)"


def _find_hint(error: BaseException) -> str | None:
    match error:
        case AttributeError(obj=Rng()):
            return "rng is a random.Random; seed numpy's from rng.getrandbits(32)"
        case NameError(name="__file__"):
            return "open a data file by its name alone"
        case NameError(name=name) if name in grader.__all__:
            return f"add `from grader import {name}`"
    hints = HINTS_BY_PYTHON_MESSAGE.items()
    return next((hint for pattern, hint in hints if re.search(pattern, str(error))), None)
