"""Describes an exception for a learner: a traceback of their own lines, and an explanation."""

from collections.abc import Iterator, Mapping
from itertools import groupby, takewhile
from types import FrameType

from ..cells.output import printable
from ..schemas import Error, Frame
from .annotations import explain_early_name, find_early_name
from .explanations import explain
from .forbidden import explain_forbidden
from .syntax import explain_syntax

MAX_MESSAGE_LENGTH = 2_000
MAX_CODE_LENGTH = 300
FRAMES_AT_EACH_END = 5
NULL_BYTES = "source code string cannot contain null bytes"


def describe_error(exception: BaseException, sources: Mapping[str, str], current: str) -> Error:
    """Describe an exception.

    `sources` holds the learner's code by file name. `current` names the file that was run.
    """
    if type(exception) is ValueError and _message(exception) == NULL_BYTES:
        # Python raises a SyntaxError for this only from 3.11.4, and Debian 12 has 3.11.2.
        exception = SyntaxError(NULL_BYTES).with_traceback(exception.__traceback__)
    stack = [(frame, line) for frame, line in _stack(exception) if _file_name(frame) in sources]
    locations = [(_file_name(frame), line, _function_name(frame)) for frame, line in stack]
    is_syntax_error = False
    match exception:
        case SyntaxError(filename=str(file), lineno=int(line)) if file in sources:
            locations.append((file, line, ""))
            is_syntax_error = True
    frames = [_describe_frame(*location, sources) for location in _shorten_traceback(locations)]
    code = frames[-1]["code"] if frames else ""
    message = _message(exception)
    if is_syntax_error:
        explanation = explain_syntax(message, code)
    else:
        explanation = (
            explain_forbidden(exception, code, _library_modules(exception, sources))
            or (frames and _explain_annotation(exception, frames[-1], sources))
            or explain(exception, message, code, stack[-1][0] if stack else None)
        )
    return {
        "kind": type(exception).__name__,
        "message": message,
        "line": next((line for file, line, _ in reversed(locations) if file == current), None),
        "frames": frames,
        "explanation": explanation,
    }


def describe_line(
    exception: Exception, sources: Mapping[str, str], file: str, line: int, explanation: str
) -> Error:
    """Describe an exception that a line would raise, for code that has not been run."""
    return {
        "kind": type(exception).__name__,
        "message": _message(exception),
        "line": line,
        "frames": [_describe_frame(file, line, "", sources)],
        "explanation": explanation,
    }


def _explain_annotation(exception: BaseException, frame: Frame, sources: Mapping[str, str]) -> str:
    if type(exception) is NameError:
        name = find_early_name(sources[frame["file"]])
        if name and (name.id, name.lineno) == (exception.name, frame["line"]):
            return explain_early_name(name.id)
    return ""


def _library_modules(exception: BaseException, sources: Mapping[str, str]) -> set[str]:
    """Return the top-level modules that an exception passed through below the learner's code."""
    frames = [frame for frame, _ in _stack(exception)]
    below = takewhile(lambda frame: _file_name(frame) not in sources, reversed(frames))
    return {str(frame.f_globals.get("__name__")).partition(".")[0] for frame in below}


def _stack(exception: BaseException) -> Iterator[tuple[FrameType, int]]:
    entry = exception.__traceback__
    while entry:
        yield entry.tb_frame, entry.tb_lineno or 1
        entry = entry.tb_next


def _file_name(frame: FrameType) -> str:
    return frame.f_code.co_filename


def _function_name(frame: FrameType) -> str:
    """Return the name of the frame's function, or "" at the top level."""
    name = frame.f_code.co_name
    return "" if name == "<module>" else name


def _shorten_traceback(locations: list[tuple[str, int, str]]) -> list[tuple[str, int, str]]:
    """Merge consecutive frames on the same line, and drop the middle of a long traceback.

    Repeats come from recursion, and from comprehensions, which have a frame before Python 3.12.
    """
    distinct = [next(same) for _, same in groupby(locations, key=lambda location: location[:2])]
    del distinct[FRAMES_AT_EACH_END:-FRAMES_AT_EACH_END]
    return distinct


def _describe_frame(file: str, line: int, function: str, sources: Mapping[str, str]) -> Frame:
    # splitlines() would also split at characters that Python does not count as line ends.
    lines = sources[file].replace("\r\n", "\n").replace("\r", "\n").split("\n")
    code = lines[line - 1] if 0 < line <= len(lines) else ""
    return {
        "file": file,
        "line": line,
        "function": function,
        "code": code.strip(" \t")[:MAX_CODE_LENGTH],
    }


def _message(exception: BaseException) -> str:
    try:
        message = str(exception.msg if isinstance(exception, SyntaxError) else exception)
    except BaseException:  # The learner may have written this __str__.
        message = ""
    if len(message) > MAX_MESSAGE_LENGTH:
        message = message[:MAX_MESSAGE_LENGTH] + "…"
    return printable(message)
