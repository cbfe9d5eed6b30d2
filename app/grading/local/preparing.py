"""Prepares a learner's hidden cases when they open an exercise, so that their verdict comes sooner.

This must never hurt grading. It has one process, at the lowest CPU priority, which rests for longer
than it works. It drops what it cannot keep up with, and grading never waits for it.
"""

import threading
from collections import OrderedDict
from collections.abc import Callable

from grader.exercise import Exercise, ExerciseError
from grader.process.client import GradingProcess, ProcessDied

NICE = 19
MAX_WAITING = 100
MAX_BYTES = 16 << 20
REST_FACTOR = 3
"""After each learner it rests for this many times the processor time that it took."""
BUSY_SECONDS = 0.1
FAILURE_REST_SECONDS = 10

Key = tuple[str, int]
"""An exercise's digest, and a learner's seed."""


class CasePreparer:
    """Keeps the most recently used cases in memory. It waits while `is_grading_busy` is true."""

    def __init__(self, confined: bool, is_grading_busy: Callable[[], bool]) -> None:
        self._process = GradingProcess(confined, NICE, shared=True)
        self._is_grading_busy = is_grading_busy
        self._thread = threading.Thread(target=self._serve, name="preparer", daemon=True)
        self._stopped = threading.Event()
        self._changed = threading.Condition()
        self._waiting: OrderedDict[Key, Exercise] = OrderedDict()
        self._prepared: OrderedDict[Key, bytes] = OrderedDict()
        self._bytes = 0
        self._skipped_digests: set[str] = set()
        """The exercises that are broken, or have no case that is quick and small enough."""

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        with self._changed:
            self._stopped.set()
            self._changed.notify()
        while self._thread.is_alive():
            self._process.close()
            self._thread.join(0.1)
        self._process.close()

    def request(self, exercise: Exercise, seed: int) -> None:
        """Asks for a learner's cases to be prepared, and returns at once."""
        if "checks" not in exercise.kinds or self.get(exercise.digest, seed):
            return
        with self._changed:
            self._waiting[exercise.digest, seed] = exercise
            if len(self._waiting) > MAX_WAITING:
                self._waiting.popitem(last=False)
            self._changed.notify()

    def get(self, digest: str, seed: int) -> bytes:
        """Returns a learner's prepared cases, which are empty if there are none."""
        with self._changed:
            if (digest, seed) in self._prepared:
                self._prepared.move_to_end((digest, seed))
            return self._prepared.get((digest, seed), b"")

    def _serve(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._waiting or self._stopped.is_set())
                if self._stopped.is_set():
                    return
                # The newest first, since in a crowd the oldest would be dropped anyway.
                (digest, seed), exercise = self._waiting.popitem()
            while self._is_grading_busy() and not self._stopped.wait(BUSY_SECONDS):
                pass
            if digest not in self._skipped_digests and not self._stopped.is_set():
                self._prepare(exercise, seed)

    def _prepare(self, exercise: Exercise, seed: int) -> None:
        try:
            cases, seconds = self._process.prepare_cases(exercise, seed)
        except ExerciseError:
            cases, seconds = b"", 0  # Grading will report the error.
        except (ProcessDied, OSError):
            self._stopped.wait(FAILURE_REST_SECONDS)
            return
        if cases:
            self._keep((exercise.digest, seed), cases)
        else:
            self._skipped_digests.add(exercise.digest)
        self._stopped.wait(REST_FACTOR * seconds)

    def _keep(self, key: Key, cases: bytes) -> None:
        with self._changed:
            if key not in self._prepared:
                self._prepared[key] = cases
                self._bytes += len(cases)
            while self._bytes > MAX_BYTES:
                self._bytes -= len(self._prepared.popitem(last=False)[1])
