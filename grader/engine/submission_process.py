"""Code in the sandbox, being called: a submission, a known mistake or a mutant."""

import math
import pickle
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from grader.kinds.checks.proxy import RecordedCall
from grader.runtime.calls.codec import NotPlain
from grader.runtime.calls.examples import not_loaded
from grader.runtime.calls.replies import decode_json, read_error
from grader.runtime.calls.session import MAX_OUTPUT, Call
from grader.sandbox import Child, Died, OutOfMemory, Sandbox, Stopped, TooSlow

LOAD_SECONDS = 3.0
HURRIED = 0.1
"""The share of its time that a case gets once another has run out, so endless loops end soon."""
INTERFERED = "it interfered with the grader"


class TimeBudgetExceeded(BaseException):
    """The code has had all the time that the caller would wait. This is no verdict."""


@dataclass
class TimeBudget:
    seconds: float = math.inf


@dataclass(frozen=True)
class SubmissionCode:
    """Code, and what it needs in order to run."""

    sandbox: Sandbox
    source: str
    packages: frozenset[str]
    names: Sequence[str]


class SubmissionProcess:
    """Takes a child when it needs one, and a fresh one after that has been stopped."""

    def __init__(
        self,
        entry: SubmissionCode,
        seconds: float,
        patience: TimeBudget | None = None,
        echo: bool = False,
    ) -> None:
        self.entry = entry
        self.seconds = seconds
        """What is left for all its cases together."""
        self.hurried = False
        self.limit = 0.0
        """What the present case was allowed."""
        self.output = ""
        """What the present case printed, if `echo` is set."""
        self.cpu = 0.0
        """What the present case has used."""
        self._patience = patience or TimeBudget()
        self._echo = echo
        self._child: Child | None = None
        self._luck: int | None = None
        self._impatient = False
        self._spent = self._cpu = 0.0

    def __enter__(self) -> "SubmissionProcess":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._child:
            self._child.close()
            self._child = None

    def load(self) -> dict[str, Any] | None:
        """Why the code cannot be tried, if it cannot. Raises Stopped."""
        self._child = self.entry.sandbox.child(self.entry.packages)
        # Packages import more of themselves on demand.
        self._allow(LOAD_SECONDS * (3 if self.entry.packages else 1))
        reply = self._exchange(("module", self.entry.source, list(self.entry.names), self._echo))
        try:
            match reply[:1], decode_json(reply[1:]):
                case "l", [error, list(missing)]:
                    absent = [name for name in self.entry.names if name in missing]
                    return not_loaded(read_error(error) if error else None, absent)
        except NotPlain:
            pass
        raise self.disqualified()

    def begin(self, luck: int, seconds: float, exact: bool = False) -> None:
        """Starts a case. An `exact` limit is neither hurried nor taken from the total."""
        # Cases too quick to be waited for are a sign of life too.
        self.entry.sandbox.on_tick()
        if self.seconds <= 0 and not exact:
            self.limit = 0
            raise TooSlow
        if self._child is None and self.load():
            raise self.disqualified()
        if exact:
            self.seconds += seconds
        elif self.hurried:
            seconds *= HURRIED
        self._luck = luck
        self._allow(min(seconds, self.seconds) if not exact else seconds)

    def call(self, call: Call) -> RecordedCall:
        luck, self._luck = self._luck, None
        return RecordedCall(call, self._exchange((luck, *call)))

    def disqualified(self) -> Died:
        self.close()
        return Died(INTERFERED)

    def _allow(self, seconds: float) -> None:
        assert self._child
        if self._patience.seconds <= 0:
            raise TimeBudgetExceeded
        self.limit, self.output, self.cpu = seconds, "", 0.0
        self._impatient = self._patience.seconds < seconds
        self._child.allow(min(seconds, self._patience.seconds))
        self._spent, self._cpu = self._child.spent(), self._child.cpu()

    def _exchange(self, message: object) -> str:
        child = self._child
        assert child
        try:
            child.send(pickle.dumps(message))
            reply = self._reply(child)
        except Stopped as stop:
            self._account(child)
            self.close()
            if isinstance(stop, TooSlow):
                if self._impatient:
                    raise TimeBudgetExceeded from None
                self.hurried = True
            raise
        self._account(child)
        return reply

    def _reply(self, child: Child) -> str:
        # A session sends no more pieces of output than characters. A flood would cost the child
        # so little that it could keep this process busy for minutes.
        for _ in range(MAX_OUTPUT + 1):
            message = child.receive().decode(errors="replace")
            if message == "m":
                raise OutOfMemory
            if not message.startswith("o"):
                return message
            if len(self.output) < 2 * MAX_OUTPUT:
                self.output += message[1 : 2 * MAX_OUTPUT]
        raise Died(INTERFERED)

    def _account(self, child: Child) -> None:
        before, self._spent = self._spent, child.spent()
        self.seconds -= self._spent - before
        self._patience.seconds -= self._spent - before
        self.cpu = child.cpu() - self._cpu
