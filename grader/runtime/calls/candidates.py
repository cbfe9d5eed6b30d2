"""Runs one candidate repair on several cases, as quickly as possible, in a child that is reused."""

import builtins
import re
import sys
from collections.abc import Iterator
from time import perf_counter, process_time
from types import FrameType
from typing import Any

from ..messages import Call, CasesAnswered, Raised, TryCandidate
from ..schemas import Error
from ..wire_format import encode_message
from .session import Session

CHECK_TIME = "_etude_check_time"
LOOP_OR_FUNCTION = re.compile(r"^( *(?:async )?(?:for|while|def) .*:\n)(?=( +))", re.MULTILINE)


class OutOfTime(BaseException):
    pass


class _Timer:
    """Ends an endless loop in a few milliseconds. The grader would have to kill the process."""

    def start(self, seconds: float) -> None:
        self._wall_limit, self._limit = perf_counter() + seconds, process_time() + seconds

    def check(self) -> None:
        # Processor time is fair on a busy machine, but is slower to read.
        if perf_counter() > self._wall_limit and process_time() > self._limit:
            raise OutOfTime


class _QuickSession(Session):
    def _describe(self, exception: BaseException) -> Error:
        kind = type(exception).__name__
        return Error(kind=kind, message=str(exception), line=None, frames=[], explanation="")


def try_candidate(request: TryCandidate) -> CasesAnswered:
    timer, files, lines_run = _Timer(), dict(request.files), set[tuple[str, int]]()

    def trace(frame: FrameType, event: str, _: object) -> Any:
        if frame.f_code.co_filename not in request.edited:
            return None
        lines_run.add((frame.f_code.co_filename, frame.f_lineno))
        timer.check()
        return trace

    setattr(builtins, CHECK_TIME, timer.check)
    for path in () if request.trace else request.edited:
        files[path] = LOOP_OR_FUNCTION.sub(rf"\1\2{CHECK_TIME}()\n", files[path])
    sys.settrace(trace if request.trace else None)
    replies = list(_run_cases(request, _QuickSession(files, request.main_file), timer))
    sys.settrace(None)
    return CasesAnswered(replies, list(lines_run))


def _run_cases(request: TryCandidate, session: Session, timer: _Timer) -> Iterator[list[str]]:
    session.object_classes = request.object_classes
    timer.start(request.load_seconds)
    if session.load(run=request.is_module):
        return
    for seed, seconds, calls in request.cases:
        session.start_case(seed)
        timer.start(seconds)
        replies = []
        for call in calls:
            try:
                reply = session.reply(Call(*call))
            except KeyError:  # The call is to an object that this code has not returned.
                break
            if isinstance(reply, Raised) and reply.error["kind"] == OutOfTime.__name__:
                return
            replies.append(encode_message(reply).decode())
        yield replies
