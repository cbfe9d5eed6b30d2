"""Starts the grading process and sends it requests. The rest of Etude grades through this."""

import io
import os
import pickle
import signal
import socket
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from types import MappingProxyType
from typing import cast

from grader.engine.run_cells import CellJob
from grader.exercise import Exercise, ExerciseError, Files, GraderFailure
from grader.process.launch import TEMPLATE, launch_alone
from grader.process.requests import (
    HEARTBEAT,
    CheckQuestion,
    EnterTier,
    ExpectedError,
    FindRepair,
    GraderRequest,
    GraderResponse,
    GradeSubmission,
    InspectSubmission,
    ListExamples,
    PrepareCases,
    Result,
    RunCellJob,
    SendExercise,
    ShouldPause,
    StartSandbox,
    TryExamples,
    UnexpectedError,
    VerifyExercise,
    WaitToResume,
)
from grader.process.tiers import GaveWay
from grader.report import Repair, Report, grader_error
from grader.runtime.schemas import Event, Example
from grader.sandbox import Child, Died, ScratchUnavailable, TooSlow

__all__ = [
    "ExerciseError",
    "GaveWay",
    "GradingProcess",
    "ProcessDied",
    "TemporaryFolderFailed",
]

MAX_SILENT_SECONDS = 10.0
"""The longest wait for a heartbeat, and so the time that a check may take on one case."""
REPAIR_SECONDS = 8.0
MAX_RESPONSE_BYTES = 1 << 28
NO_FILES: Mapping[str, bytes] = MappingProxyType({})

HANGS = (
    "grading hangs in a step that cannot be interrupted, so its line is unknown; "
    "look for an endless call of a built-in function in the checks or the solution"
)
GRADER_BUG = "Etude's grader failed, through no fault of the course; please report this:"


class ProcessDied(Exception):
    """The grading process or its fork server was killed. The job can be tried again."""


class TemporaryFolderFailed(ProcessDied):
    """The sandbox cannot write to its temporary folder. The job can be tried again when it can."""


class RequestPickler(pickle.Pickler):
    """Replaces each exercise by its digest. The grading process asks for those that it lacks."""

    def __init__(self) -> None:
        self.buffer = io.BytesIO()
        self.exercises: dict[str, Exercise] = {}
        super().__init__(self.buffer)

    def persistent_id(self, value: object) -> str | None:
        if not isinstance(value, Exercise):
            return None
        self.exercises[value.digest] = value
        return value.digest


class GradingProcess:
    """A grader in a process of its own, which is started on demand and killed if it hangs.

    The methods block. Use them from one thread at a time, except `close`, which any thread may
    call. Any request can raise ProcessDied, and GaveWay if `tier` is set. Processes that are
    `shared` have one copy of the grader and of the sandbox's preloaded packages between them.
    """

    def __init__(self, confined: bool = True, nice: int = 0, shared: bool = False) -> None:
        self.tier: int | None = None
        """The tier in which requests start. With None, they never change priority or give way."""
        self.may_enter: Callable[[int], bool] = lambda tier: True
        """Called during a request, to decide whether it may go on in a later tier."""
        self.should_pause: Callable[[], bool] = lambda: False
        """Called regularly after tier 0. If true, the code stops until `wait_to_resume` returns."""
        self.wait_to_resume: Callable[[], None] = lambda: None
        self.unusual_after: float | None = None
        """The time after which a request gives way from tier 0 to tier 1."""
        self.last_seconds = 0.0
        """How long the code of the last completed request ran, if it had a tier."""
        self._confined, self._nice, self._shared = confined, nice, shared and confined
        self._running: tuple[Child, socket.socket] | None = None

    def __enter__(self) -> "GradingProcess":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def pid(self) -> int | None:
        return self._running[0].pid if self._running else None

    def start(self) -> None:
        """Starts the process and tests the sandbox. Raises SandboxUnavailable."""
        self._request(StartSandbox())

    def grade(
        self, exercise: Exercise, code: str | Files, seed: int, prepared: bytes = b""
    ) -> Report:
        """Grades a submission on the hidden cases of `seed`. `code` is its files, or its main file.

        `prepared` comes from `prepare_cases`. It saves time, and does not change the report.
        """
        request = GradeSubmission(exercise, exercise.complete(code), seed, prepared)
        return self._request_report(request)

    def prepare_cases(self, exercise: Exercise, seed: int) -> tuple[bytes, float]:
        """Returns hidden cases with their expected values, and the processor time that they took.

        Raises ExerciseError.
        """
        return self._request(PrepareCases(exercise, seed))

    def inspect(self, exercise: Exercise, code: str | Files, seed: int) -> Report:
        """Grades a submission for staff only: the report shows the hidden cases that failed."""
        return self._request_report(InspectSubmission(exercise, exercise.complete(code), seed))

    def try_examples(self, exercise: Exercise, code: str | Files) -> Report:
        """Runs code on the public examples only."""
        return self._request_report(TryExamples(exercise, exercise.complete(code)))

    def check_question(self, exercise: Exercise, script: str, question: str) -> Report:
        """Runs a notebook down to one question, and then that question's public tests."""
        return self._request_report(CheckQuestion(exercise, exercise.complete(script), question))

    def find_repair(
        self,
        exercise: Exercise,
        code: str | Files,
        passing: Sequence[str | Files] = (),
        seconds: float = REPAIR_SECONDS,
    ) -> Repair:
        """Searches for a small change that makes code pass. Raises ExerciseError.

        It may adapt statements from the solution, and from the correct submissions in `passing`.
        """
        others = [exercise.complete(each) for each in passing]
        return self._request(FindRepair(exercise, exercise.complete(code), others, seconds))

    def examples(self, exercise: Exercise) -> list[Example]:
        """Returns the public examples. Raises ExerciseError if the exercise is broken."""
        return self._request(ListExamples(exercise))

    def verify(self, exercise: Exercise, seeds: int, mutants: bool) -> list[tuple[str, int, str]]:
        """Tests an exercise, and returns the file, line and message of each error in it."""
        try:
            errors = self._request(VerifyExercise(exercise, seeds, mutants))
        except ExerciseError as error:
            errors = [error]
        return [(each.file, each.line, each.message) for each in errors]

    def run_cells(
        self,
        cells: Sequence[tuple[str, str] | tuple[str, str, Mapping[str, float]]],
        packages: Sequence[str] = (),
        files: Mapping[str, bytes] = NO_FILES,
        stdin: Sequence[str] = (),
        seed: int | None = None,
        trace: bool = False,
        seconds: float = 30,
    ) -> list[list[Event]]:
        """Runs cells in one namespace, within `seconds` in total, and returns each one's events.

        A cell is (name, source) or (name, source, slider values).
        """
        triples = [(cell[0], cell[1], dict(cell[2]) if len(cell) == 3 else {}) for cell in cells]
        job = CellJob(triples, list(packages), dict(files), list(stdin), seed, trace, seconds)
        return self.run_cell_job(job)

    def run_cell_job(self, job: CellJob) -> list[list[Event]]:
        return self._request(RunCellJob(job))

    def close(self) -> None:
        running, self._running = self._running, None
        if running:
            # This wakes a thread that is waiting for an answer.
            with suppress(OSError):
                running[1].shutdown(socket.SHUT_RDWR)
            running[0].close()

    def _request_report(self, request: GraderRequest[Report]) -> Report:
        try:
            return self._request(request)
        except ExerciseError as error:
            return grader_error(str(error))

    def _request(self, request: GraderRequest[Result]) -> Result:
        child, _ = self._running or self._launch()
        try:
            child.allow(MAX_SILENT_SECONDS)
            response = self._exchange(child, request)
        except TooSlow:
            self.close()
            raise GraderFailure(HANGS) from None
        except (Died, OSError, ValueError):
            self.close()
            raise ProcessDied("the grading process ended") from None
        except BaseException:
            self.close()
            raise
        if isinstance(response, UnexpectedError):
            self.close()
            raise GraderFailure(f"{GRADER_BUG}\n{response.traceback}")
        if isinstance(response, ExpectedError):
            if isinstance(response.error, ScratchUnavailable):
                self.close()
                raise TemporaryFolderFailed(f"the temporary folder failed: {response.error}")
            raise response.error
        self.last_seconds = response.seconds
        return response.result

    def _exchange(self, child: Child, request: GraderRequest[Result]) -> GraderResponse[Result]:
        """Sends a request, answers the questions of the process, and returns its response."""
        pickler = RequestPickler()
        pickler.dump((request, self.tier, self.unusual_after))
        child.send(pickler.buffer.getvalue())
        while True:
            match pickle.loads(self._receive(child)):
                case SendExercise(digest):
                    child.send(pickle.dumps(pickler.exercises[digest]))
                case EnterTier(tier):
                    child.send(pickle.dumps(self.may_enter(tier)))
                case ShouldPause():
                    child.send(pickle.dumps(self.should_pause()))
                case WaitToResume():
                    self.wait_to_resume()
                    child.send(pickle.dumps(None))
                case response:
                    return cast(GraderResponse[Result], response)

    @staticmethod
    def _receive(child: Child) -> bytes:
        """Waits for a response, for as long as heartbeats keep arriving. Raises TooSlow."""
        while True:
            try:
                message = child.receive(longest=MAX_RESPONSE_BYTES)
            except TooSlow:
                # Interrupt the process, so that it can report the line on which it was stuck.
                os.kill(child.pid, signal.SIGINT)
                child.allow(2)
                message = child.receive(longest=MAX_RESPONSE_BYTES)
            if message != HEARTBEAT:
                return message
            child.allow(MAX_SILENT_SECONDS)

    def _launch(self) -> tuple[Child, socket.socket]:
        ours, theirs = socket.socketpair()
        with theirs:
            try:
                if self._shared:
                    pid, end = TEMPLATE.launch(theirs, self._nice)
                else:
                    pid, end = launch_alone(theirs, self._confined, self._nice)
            except ConnectionError:
                raise ProcessDied("the grading process did not start") from None
        self._running = Child(ours, pid, end), ours
        return self._running
