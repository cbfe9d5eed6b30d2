"""Loads code in the sandbox and makes calls to it, within time limits.

The code is a learner's submission or, when an exercise is verified or timed, the author's own.
"""

import math
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from grader.exercise import Files
from grader.runtime.calls.session import MAX_OUTPUT, OnCallBack
from grader.runtime.messages import (
    Call,
    CallBack,
    Loaded,
    LoadModule,
    MakeCall,
    MemoryExhausted,
    Message,
    Reply,
    Request,
    TextPrinted,
)
from grader.runtime.wire_format import InvalidMessage, decode_message, encode_request
from grader.sandbox import Child, Died, OutOfMemory, Sandbox, Stopped, TooSlow

LOAD_SECONDS = 3.0
SHORT_LIMIT_FACTOR = 0.1
"""After one case has timed out, later cases get this share of their limit, to end loops sooner."""
MAX_CALLS_AHEAD, MAX_BYTES_AHEAD = 32, 64 << 10
"""These fit in the socket's buffer, so sending them cannot block while the child is sending too."""
AHEAD_SECONDS = 0.25
"""Calls go ahead only to a child that has run for less, and their replies must come within it.

That bounds the cost of `_rewind`, and the time that the code can use while no case is being timed.
"""
INTERFERED = "it interfered with the grader"


class TimeBudgetInterrupt(BaseException):
    """Abandons grading, with no verdict, because the code has used up its `TimeBudget`.

    This is not an Exception, so that no handler in a check can catch it.
    """


@dataclass
class TimeBudget:
    """How much longer the caller will wait. Unlike a time limit, this never decides a verdict."""

    seconds: float = math.inf


@dataclass(frozen=True)
class SubmissionCode:
    """Source code, with what is needed to run it."""

    sandbox: Sandbox
    files: Files
    main_file: str
    packages: frozenset[str]
    required_names: Sequence[str]
    object_classes: Sequence[str]


class SubmissionProcess:
    """Runs code in a sandboxed child. If the child is stopped, the next case starts a new one."""

    def __init__(
        self,
        code: SubmissionCode,
        seconds: float,
        time_budget: TimeBudget | None = None,
        capture_output: bool = False,
    ) -> None:
        self.code = code
        self.seconds_remaining = seconds
        """The time that is left for loading and for all the cases together."""
        self.short_limits = False
        """If true, the limit of each case is multiplied by `SHORT_LIMIT_FACTOR`."""
        self.limit = 0.0
        """The time limit of the current case."""
        self.output = ""
        """What the current case has printed, if `capture_output` is set."""
        self.cpu = 0.0
        """The processor time that the current case has used."""
        self.while_waiting: Callable[[], None] | None = None
        """Other work, to be done while the child answers a call that no check is waiting on."""
        self._time_budget = time_budget or TimeBudget()
        self._capture_output = capture_output
        self._child: Child | None = None
        self._pending_seed: int | None = None
        self._calls_ahead: deque[MakeCall] = deque()
        self._bytes_ahead = 0
        self._sent_ahead_at = 0.0
        self._history: list[Request] | None = None
        """What the child has answered since it loaded, for as long as `_rewind` may need it."""
        self._limited_by_budget = False
        self._time_charged = self._cpu_at_start = 0.0

    def __enter__(self) -> "SubmissionProcess":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._calls_ahead.clear()
        self._history = None
        if self._child:
            self._child.close()
            self._child = None

    def load(self) -> Loaded:
        """Loads the code in a new child, and returns how that went. Raises Stopped."""
        code = self.code
        self._child = code.sandbox.child(code.packages)
        # Packages get longer, because they import more of their modules on first use.
        self._set_limit(LOAD_SECONDS * (3 if code.packages else 1))
        names = code.required_names, code.object_classes
        request = LoadModule(dict(code.files), code.main_file, *names, self._capture_output)
        loaded = self._request(request)
        if not isinstance(loaded, Loaded):
            raise self.reject_forgery()
        self._history = []
        # The names are shown in a message, so keep only those that were asked for.
        return Loaded(loaded.error, [x for x in code.required_names if x in loaded.missing_names])

    def start_case(self, seed: int, seconds: float, exact: bool = False) -> None:
        """Starts a case that may take `seconds`, with `seed` for the code's `random`.

        An `exact` limit is never shortened, and is added to the total instead of taken from it.
        """
        # The sandbox reports progress only while it waits, and a quick case has no wait.
        self.code.sandbox.on_tick()
        if self.seconds_remaining <= 0 and not exact:
            self.limit = 0
            raise TooSlow
        if self._child is None:
            self._reload()
        if exact:
            self.seconds_remaining += seconds
        elif self.short_limits:
            seconds *= SHORT_LIMIT_FACTOR
        self._pending_seed = seed
        self._set_limit(seconds if exact else min(seconds, self.seconds_remaining))

    def call(self, call: Call, on_call_back: OnCallBack | None = None) -> Reply:
        """Makes one call in the current case. Raises Stopped."""
        request, self._pending_seed = MakeCall(call, self._pending_seed), None
        meanwhile = None if on_call_back else self.while_waiting
        reply = self._collect_reply(request, meanwhile) or self._request(request, meanwhile)
        while on_call_back and isinstance(reply, CallBack):
            try:
                result = on_call_back(reply)
            except BaseException:
                self.close()  # The child is in the middle of a call, so it is of no more use.
                raise
            reply = self._request(result)
        if not isinstance(reply, Reply):
            raise self.reject_forgery()
        return reply

    def send_ahead(self, request: MakeCall) -> bool:
        """Sends a later case's first call, for `call` to collect. False if it cannot go yet.

        If it is never collected, later calls go as if it had not been sent.
        """
        if not self._child or self._history is None:
            return False
        if not self._calls_ahead:
            self._bytes_ahead, self._sent_ahead_at = 0, time.monotonic()
        message = encode_request(request)
        size = self._bytes_ahead + len(message)
        if size > MAX_BYTES_AHEAD or len(self._calls_ahead) == MAX_CALLS_AHEAD:
            return False
        # If the child has died, the case that killed it will find no reply.
        with suppress(Stopped):
            self._child.send(message)
        self._calls_ahead.append(request)
        self._bytes_ahead = size
        return True

    def reject_forgery(self) -> Died:
        """Ends a child that sent what honest code would not. Returns the exception to raise."""
        self.close()
        return Died(INTERFERED)

    def _reload(self) -> None:
        loaded = self.load()
        if loaded.error or loaded.missing_names:
            raise self.reject_forgery()

    def _collect_reply(
        self, request: MakeCall, meanwhile: Callable[[], None] | None
    ) -> Message | None:
        """Returns the reply to a call that was sent ahead, or None if the call must be sent now."""
        if not self._calls_ahead:
            return None
        limit, output, seconds_remaining = self.limit, self.output, self.seconds_remaining
        if self._calls_ahead[0] == request:
            reply = self._request(None, meanwhile)
            # The case may have begun before its timing did, so a later reply could be too slow.
            if time.monotonic() - self._sent_ahead_at < min(limit, AHEAD_SECONDS):
                self._remember(self._calls_ahead.popleft())
                return reply
        self._rewind()
        self._set_limit(limit)
        self.output, self.seconds_remaining = output, seconds_remaining
        return None

    def _rewind(self) -> None:
        """Undoes the calls that are ahead, by repeating the earlier ones in a new child.

        Code may keep state between calls, and whether any went ahead must not change its report.
        The replies are dropped, so the code cannot change an answer that it gave.
        """
        history = self._history or []
        self.close()
        self._reload()
        self._history = None  # Nothing more goes ahead, so that this is not needed again.
        for request in history:
            self._request(request)

    def _remember(self, request: Request) -> None:
        if self._time_charged > AHEAD_SECONDS and not self._calls_ahead:
            self._history = None
        elif self._history is not None:
            self._history.append(request)

    def _set_limit(self, seconds: float) -> None:
        assert self._child
        if self._time_budget.seconds <= 0:
            raise TimeBudgetInterrupt
        self.limit, self.output, self.cpu = seconds, "", 0.0
        self._limited_by_budget = self._time_budget.seconds < seconds
        self._child.allow(min(seconds, self._time_budget.seconds))
        self._cpu_at_start, self._time_charged = self._child.last_reading

    def _request(
        self, request: Request | None, meanwhile: Callable[[], None] | None = None
    ) -> Message:
        """Sends the request, unless it has been sent ahead, and returns the next answer."""
        child = self._child
        if child is None:
            raise Died(INTERFERED)
        try:
            if request:
                child.send(encode_request(request))
            if meanwhile:
                meanwhile()
            answer = self._receive(child)
        except Stopped as stop:
            self._charge_time(child)
            self.close()
            if isinstance(stop, TooSlow):
                if self._limited_by_budget:
                    raise TimeBudgetInterrupt from None
                self.short_limits = True
            raise
        self._charge_time(child)
        if request:
            self._remember(request)
        return answer

    def _receive(self, child: Child) -> Message:
        """Collects printed text, and returns the first message of any other type."""
        # An honest child sends at most one message for each character of output. Without this
        # limit, a child could keep this process busy for minutes at almost no cost to itself.
        for _ in range(MAX_OUTPUT + 1):
            try:
                message = decode_message(child.receive())
            except InvalidMessage:
                break
            if isinstance(message, MemoryExhausted):
                raise OutOfMemory
            if not isinstance(message, TextPrinted):
                return message
            if len(self.output) < 2 * MAX_OUTPUT:
                self.output += message.text[: 2 * MAX_OUTPUT]
        raise Died(INTERFERED)

    def _charge_time(self, child: Child) -> None:
        """Subtracts the time that the child has just used from the total and from the budget."""
        before, self._time_charged = self._time_charged, child.spent()
        self.seconds_remaining -= self._time_charged - before
        self._time_budget.seconds -= self._time_charged - before
        self.cpu = child.last_reading[0] - self._cpu_at_start
