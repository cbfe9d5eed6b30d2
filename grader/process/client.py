"""The grader as the rest of Etude uses it: in a process of its own, which can be killed."""

import os
import pickle
import signal
import socket
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from types import MappingProxyType
from typing import Any

from grader.engine.run_cells import CellJob
from grader.engine.submission_process import TimeBudgetExceeded as _Overtime
from grader.exercise import Exercise, ExerciseError
from grader.report import Report, grader_error
from grader.runtime.schemas import Event, Example
from grader.sandbox import Child, Died, TooSlow
from grader.sandbox.launch import DETERMINISTIC_ENV

__all__ = ["ExerciseError", "GradingProcess", "ProcessDied", "TimeBudgetExceeded"]

SILENT_SECONDS = 10.0
"""How long a check or the solution may take over one case."""
NO_FILES: Mapping[str, bytes] = MappingProxyType({})


class ProcessDied(Exception):
    """The grading process or its fork server was killed. The job can be tried again."""


class TimeBudgetExceeded(Exception):
    """The learner's code used up the caller's patience. It has no verdict yet."""


class GradingProcess:
    """Blocking, and for one thread at a time, except that any thread may close it."""

    def __init__(self, confined: bool = True, nice: int = 0) -> None:
        self._confined, self._nice = confined, nice
        self._running: tuple[Child, socket.socket] | None = None

    def __enter__(self) -> "GradingProcess":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def pid(self) -> int | None:
        return self._running[0].pid if self._running else None

    def start(self) -> None:
        """Warms up, and proves the confinement. Raises SandboxUnavailable."""
        self._ask("start")

    def grade(
        self, exercise: Exercise, source: str, seed: int, patience: float | None = None
    ) -> Report:
        """Raises Overtime once the code has computed or slept for `patience` seconds."""
        return self._report("grade", exercise, source, seed, patience)

    def inspect(self, exercise: Exercise, source: str, seed: int) -> Report:
        """For staff alone: as `grade`, but with the hidden cases that failed."""
        return self._report("inspect", exercise, source, seed)

    def try_examples(self, exercise: Exercise, source: str) -> Report:
        return self._report("try_examples", exercise, source)

    def examples(self, exercise: Exercise) -> list[Example]:
        """Raises ExerciseFault."""
        examples: list[Example] = self._ask("examples", exercise)
        return examples

    def verify(self, exercise: Exercise, seeds: int, mutants: bool) -> list[tuple[str, int, str]]:
        """The file, line and message of each fault in the exercise."""
        try:
            faults: list[ExerciseError] = self._ask("verify", exercise, seeds, mutants)
        except ExerciseError as fault:
            faults = [fault]
        return [(each.file, each.line, each.message) for each in faults]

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
        """Runs (name, source[, sliders]) cells in one namespace, in `seconds` altogether."""
        each = [(cell[0], cell[1], dict(cell[2]) if len(cell) == 3 else {}) for cell in cells]
        job = CellJob(each, list(packages), dict(files), list(stdin), seed, trace, seconds)
        events: list[list[Event]] = self._ask("run_cells", job)
        return events

    def close(self) -> None:
        running, self._running = self._running, None
        if running:
            # This wakes a thread that is waiting for an answer.
            with suppress(OSError):
                running[1].shutdown(socket.SHUT_RDWR)
            running[0].close()

    def _report(self, name: str, *arguments: object) -> Report:
        try:
            report: Report = self._ask(name, *arguments)
        except ExerciseError as fault:
            return grader_error(str(fault))
        return report

    def _ask(self, name: str, *arguments: object) -> Any:
        child, _ = self._running or self._launch()
        try:
            child.allow(SILENT_SECONDS)
            child.send(pickle.dumps((name, arguments)))
            kind, answer = pickle.loads(self._await(child))
        except TooSlow:
            self.close()
            raise ExerciseError("check.py", 1, "a check or the solution hangs") from None
        except (Died, OSError, ValueError):
            self.close()
            raise ProcessDied("the grading process ended") from None
        except BaseException:
            self.close()
            raise
        if kind == "bug":
            self.close()
            raise ExerciseError("check.py", 1, f"the grader failed:\n{answer}")
        if kind == "raise":
            raise TimeBudgetExceeded if isinstance(answer, _Overtime) else answer
        return answer

    @staticmethod
    def _await(child: Child) -> bytes:
        """An empty message is a heartbeat."""
        while True:
            try:
                message = child.receive(longest=1 << 28)
            except TooSlow:
                # If it can be interrupted, it can say on which line it was stuck.
                os.kill(child.pid, signal.SIGINT)
                child.allow(2)
                message = child.receive(longest=1 << 28)
            if message:
                return message
            child.allow(SILENT_SECONDS)

    def _launch(self) -> tuple[Child, socket.socket]:
        ours, theirs = socket.socketpair()
        mode = "confined" if self._confined else "unconfined"
        command = [sys.executable, "-P", "-m", "grader.process.main", str(theirs.fileno()), mode]
        with theirs:
            process = subprocess.Popen(
                [*command, str(self._nice)],
                env={k: v for k, v in os.environ.items() if not k.startswith("ETUDE_")}
                | DETERMINISTIC_ENV,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                process_group=0,
            )
        self._running = Child(ours, process.pid, end=lambda: _end(process)), ours
        return self._running


def _end(process: subprocess.Popen[bytes]) -> None:
    try:
        # With its socket closed, it tidies up and goes.
        process.wait(1.5)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()
