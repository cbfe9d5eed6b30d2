"""The interface that each kind of exercise implements, and that the engine calls."""

from typing import Protocol

from grader.engine.submission_process import TimeBudget
from grader.exercise import ExerciseError, Files
from grader.report import Report
from grader.runtime.schemas import Example


class ExerciseGrader(Protocol):
    """Grades one exercise.

    The engine creates one for each version of an exercise, and reuses it for many submissions.
    It puts the exercise's data files in the sandbox before each use. `files` comes from
    `Exercise.complete`, so it has the main file and the supplied files.

    The constructor and every method raise ExerciseError if the exercise itself is broken. Slow
    work outside the sandbox must call `Sandbox.on_tick` regularly, or it is taken to hang.
    """

    def grade(self, files: Files, seed: int, time_budget: TimeBudget) -> Report:
        """Grades a submission. The learner sees the report, so it must reveal nothing hidden.

        Raises TimeBudgetInterrupt if the submission uses up `time_budget`.
        """

    def inspect(self, files: Files, seed: int) -> Report:
        """Grades a submission for staff. The report shows the hidden inputs on which it failed."""

    def examples(self) -> list[Example]:
        """Returns the public examples that a learner can try before submitting."""

    def try_examples(self, files: Files) -> Report:
        """Runs code on the public examples only."""

    def verify(self, seeds: int, mutants: bool) -> list[ExerciseError]:
        """Tests the exercise itself on `seeds` seeds, and returns what its author must fix.

        With `mutants`, also reports each small edit to the solution that still passes.
        """
