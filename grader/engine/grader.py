"""Chooses the grader for an exercise's kind, and caches it."""

import os
from collections import OrderedDict
from collections.abc import Callable
from functools import partial
from pathlib import Path

from grader.engine.exercise_grader import CombinedGrader, Kinds
from grader.exercise import Exercise, ExerciseError
from grader.kinds.checks.grader import ChecksGrader
from grader.kinds.manual import ManualGrader
from grader.kinds.notebooks.as_module import NotebookAsModule
from grader.kinds.notebooks.grader import NotebookGrader
from grader.kinds.programs.grader import ProgramsGrader
from grader.kinds.tests.grader import TestsGrader
from grader.kinds.tests.write_tests import WriteTestsGrader
from grader.sandbox import Sandbox

RUNTIME = Path(__file__).resolve().parents[1] / "runtime"
MAX_CACHED_EXERCISES = 32

KINDS: Kinds = {
    "checks": ChecksGrader,
    "programs": ProgramsGrader,
    "tests": TestsGrader,
    "write_tests": WriteTestsGrader,
    "manual": ManualGrader,
}
NOTEBOOK_KINDS: Kinds = {
    **{name: partial(NotebookAsModule, kind) for name, kind in KINDS.items()},
    "notebook": NotebookGrader,
}


class Grader:
    """Owns the sandbox and the loaded exercises.

    It changes the working directory, and runs the authors' code in this process. The rest of Etude
    therefore uses it only through `grader.process.client`.
    """

    def __init__(self, sandbox: Sandbox) -> None:
        self.sandbox = sandbox
        self.on_clock_use: Callable[[], None] = lambda: None
        """Called before working on an exercise whose result may depend on the wall clock."""
        self._cache: OrderedDict[str, CombinedGrader | ExerciseError] = OrderedDict()

    def load(self, exercise: Exercise) -> CombinedGrader:
        """Puts an exercise's data files in place, and returns its grader. Raises ExerciseError."""
        if exercise.may_read_clock:
            self.on_clock_use()
        self.sandbox.provide(exercise.files)
        # The solution opens data files by name, as a submission does.
        os.chdir(self.sandbox.folder)
        if exercise.digest not in self._cache:
            try:
                kinds = NOTEBOOK_KINDS if exercise.notebook else KINDS
                self._cache[exercise.digest] = CombinedGrader(exercise, self.sandbox, kinds)
            except ExerciseError as error:
                # Cached too, so that an exercise that hangs as it loads does so only once.
                self._cache[exercise.digest] = error
            if len(self._cache) > MAX_CACHED_EXERCISES:
                self._cache.popitem(last=False)
        self._cache.move_to_end(exercise.digest)
        cached = self._cache[exercise.digest]
        if isinstance(cached, ExerciseError):
            raise cached.with_traceback(None)
        return cached

    def close(self) -> None:
        os.chdir("/")
        self.sandbox.close()
