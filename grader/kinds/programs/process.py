"""Runs a program in the sandbox, in a fresh process for each input."""

from dataclasses import dataclass, field

from grader.engine.import_policy import packages_for_files
from grader.engine.submission_process import INTERFERED, TimeBudget, TimeBudgetInterrupt
from grader.exercise import Exercise, Files
from grader.runtime.messages import (
    Loaded,
    MemoryExhausted,
    Message,
    ProgramEnded,
    ProgramOutput,
    RunProgram,
)
from grader.runtime.programs.transcript import Piece
from grader.runtime.schemas import Error
from grader.runtime.wire_format import InvalidMessage, decode_message, encode_request
from grader.sandbox import MEMORY, Child, Died, OutOfMemory, Sandbox, Stopped, TooSlow

SECONDS = 3.0
"""The time limit for one input."""
PACKAGES_FACTOR = 3
"""Code that imports packages gets this many times as long, since they load parts on first use."""
MAX_CHARACTERS = 8_000_000
"""The most that any program, including the solution, may read and print for one input."""
CHARACTERS_PER_MESSAGE = 100
"""Charged for each message, so that a flood of tiny ones is stopped as early as any other."""


class TooMuchOutput(Stopped):
    """The program was stopped because it kept printing."""


class UnreadableCode(Exception):
    """A file has a syntax error. None of the code has run."""

    def __init__(self, error: Error) -> None:
        self.error = error


@dataclass
class ProgramRun:
    """What a program did with one input."""

    limit: float
    """The time that it was allowed."""
    seconds: float = 0.0
    transcript: list[Piece] = field(default_factory=list)
    error: Error | None = None
    stop: Stopped | None = None

    @property
    def finished(self) -> bool:
        return not self.error and not self.stop

    def describe_stop(self) -> str:
        """Says why it did not finish, without quoting anything that the program chose."""
        match self.stop:
            case TooSlow():
                return f"The program was still running after {self.limit:.2g} s."
            case OutOfMemory():
                return f"The program needed more than {MEMORY >> 20} MB of memory."
            case TooMuchOutput():
                return "The program printed far too much. Look for a loop that never ends."
            case Died():
                return f"The program did not finish: {self.stop}."
        return "The program stopped with an error."


class Program:
    """A submission or the solution, to be run as `__main__`."""

    def __init__(
        self,
        exercise: Exercise,
        sandbox: Sandbox,
        files: Files,
        time_budget: TimeBudget | None = None,
    ) -> None:
        self._sandbox, self._files = sandbox, dict(files)
        self._main_file = exercise.program_file
        self._packages = packages_for_files(files, exercise.packages)
        self._time_budget = time_budget or TimeBudget()
        self._syntax_checked = False
        self.limit = SECONDS * (PACKAGES_FACTOR if self._packages else 1)

    def run(
        self,
        stdin: str,
        seconds: float | None = None,
        max_characters: int = MAX_CHARACTERS,
        shown: bool = False,
    ) -> ProgramRun:
        """Runs the program on one input. Raises TimeBudgetInterrupt.

        If the run will be `shown`, its first output is kept even if the program never ends.
        """
        run = ProgramRun(self.limit if seconds is None else seconds)
        budget = self._time_budget
        if budget.seconds <= 0:
            raise TimeBudgetInterrupt
        # The sandbox reports progress only while it waits, and a quick program has no wait.
        self._sandbox.on_tick()
        child = self._sandbox.child(self._packages)
        started = child.spent()
        try:
            child.allow(min(run.limit, budget.seconds))
            request = RunProgram(
                self._files, self._main_file, stdin, not self._syntax_checked, shown
            )
            child.send(encode_request(request))
            if request.check_syntax:
                self._receive_syntax_check(child)
            _receive_output(child, run, min(max_characters, MAX_CHARACTERS))
        except Stopped as stop:
            if isinstance(stop, TooSlow) and budget.seconds < run.limit:
                raise TimeBudgetInterrupt from None
            run.stop = stop
        finally:
            run.seconds = child.spent() - started
            budget.seconds -= run.seconds
            child.close()
        return run

    def _receive_syntax_check(self, child: Child) -> None:
        """Raises UnreadableCode. The child sends this before any code runs, so it is genuine."""
        message = _receive(child)
        if isinstance(message, Loaded) and message.error:
            raise UnreadableCode(message.error)
        self._syntax_checked = True


def _receive_output(child: Child, run: ProgramRun, characters_remaining: int) -> None:
    while isinstance(message := _receive(child), ProgramOutput):
        run.transcript += message.pieces
        characters_remaining -= CHARACTERS_PER_MESSAGE + sum(len(x) for _, x in message.pieces)
        if characters_remaining < 0:
            raise TooMuchOutput
    if not isinstance(message, ProgramEnded):
        raise Died(INTERFERED)
    run.error = message.error


def _receive(child: Child) -> Message:
    try:
        message = decode_message(child.receive(longest=1 << 20))
    except InvalidMessage:
        raise Died(INTERFERED) from None
    if isinstance(message, MemoryExhausted):
        raise OutOfMemory
    return message
