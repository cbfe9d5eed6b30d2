"""The interface that each kind of exercise implements, and that the engine calls."""

from collections.abc import Sequence
from typing import Protocol

from grader.engine.submission_process import TimeBudget
from grader.exercise import ExerciseError, Files
from grader.report import Report, Verdict
from grader.runtime.schemas import Example


class PublicCases(Protocol):
    """Runs many versions of one submission on cases that are no secret, in search of a repair.

    The files that it is given leave out the supplied ones, and have one statement on each line.
    """

    @property
    def count(self) -> int:
        """The number of cases that `screen` has. It never falls."""

    def screen(self, files: Files, numbers: Sequence[int]) -> list[Verdict]:
        """Quickly runs some of the cases. The code could forge the result."""

    def lines_run(self, files: Files, numbers: Sequence[int]) -> set[tuple[str, int]] | None:
        """Returns the path and number of each line that these cases run, or None if unknown."""

    def confirm(self, files: Files) -> bool:
        """Runs every case as grading would. A failing case may be added to those of `screen`."""

    def close(self) -> None: ...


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

    def try_examples(self, files: Files, time_budget: TimeBudget) -> Report:
        """Runs code on the public examples only."""

    def public_cases(self, files: Files) -> PublicCases:
        """Prepares to run edited versions of some code."""

    def verify(self, seeds: int, mutants: bool) -> list[ExerciseError]:
        """Tests the exercise itself on `seeds` seeds, and returns what its author must fix.

        With `mutants`, also reports each small edit to the solution that still passes.
        """
