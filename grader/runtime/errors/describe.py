"""An exception as a learner should see it: their own lines only, and what it means."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from types import FrameType

from ..cells.output import printable
from ..schemas import Error, Frame
from .explanations import explain
from .syntax import explain_syntax

MAX_MESSAGE = 2_000
MAX_CODE = 300
FRAMES_AT_EACH_END = 5


def describe_error(exception: BaseException, sources: Mapping[str, str], current: str) -> Error:
    """Describe an exception. `sources` is the learner's code by file name; `current` was run."""
    stack = [(frame, line) for frame, line in _stack(exception) if _file(frame) in sources]
    places = [(_file(frame), line, _function(frame)) for frame, line in stack]
    unparsed = False
    match exception:
        case SyntaxError(filename=str(file), lineno=int(line)) if file in sources:
            places.append((file, line, ""))
            unparsed = True
    frames = [_frame(*place, sources) for place in _shortened(places)]
    code = frames[-1]["code"] if frames else ""
    message = _message(exception)
    if unparsed:
        explanation = explain_syntax(message, code)
    else:
        explanation = explain(exception, message, code, stack[-1][0] if stack else None)
    return {
        "kind": type(exception).__name__,
        "message": message,
        "line": next((line for file, line, _ in reversed(places) if file == current), None),
        "frames": frames,
        "explanation": explanation,
    }


def _stack(exception: BaseException) -> Iterator[tuple[FrameType, int]]:
    entry = exception.__traceback__
    while entry:
        yield entry.tb_frame, entry.tb_lineno or 1
        entry = entry.tb_next


def _file(frame: FrameType) -> str:
    return frame.f_code.co_filename


def _function(frame: FrameType) -> str:
    """The function's name; empty at the top level."""
    name = frame.f_code.co_name
    return "" if name == "<module>" else name


def _shortened(places: list[tuple[str, int, str]]) -> list[tuple[str, int, str]]:
    """Without the repeats of a recursion, or of a comprehension, which before 3.12 is a call."""
    distinct = [next(same) for _, same in groupby(places, key=lambda place: place[:2])]
    del distinct[FRAMES_AT_EACH_END:-FRAMES_AT_EACH_END]
    return distinct


def _frame(file: str, line: int, function: str, sources: Mapping[str, str]) -> Frame:
    # Not splitlines(), which also breaks where Python's parser does not.
    lines = sources[file].replace("\r\n", "\n").replace("\r", "\n").split("\n")
    code = lines[line - 1] if 0 < line <= len(lines) else ""
    return {"file": file, "line": line, "function": function, "code": code.strip(" \t")[:MAX_CODE]}


def _message(exception: BaseException) -> str:
    try:
        message = str(exception.msg if isinstance(exception, SyntaxError) else exception)
    except BaseException:  # The learner may have written this __str__.
        message = ""
    if len(message) > MAX_MESSAGE:
        message = message[:MAX_MESSAGE] + "…"
    return printable(message)
