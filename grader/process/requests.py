"""The requests that `client` sends to the grading process, and the responses that it gets.

Both processes are trusted, so these are pickled. The client sends one request and waits for one
response. While the grading process works on it, it sends `HEARTBEAT` about once a second, and it
may ask the client a question: `SendExercise`, `EnterTier`, `ShouldPause` or `WaitToResume`.
"""

import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, TypeVar

from grader.engine.run_cells import CellJob, run_cells
from grader.engine.submission_process import TimeBudget
from grader.exercise import Exercise, ExerciseError, Files
from grader.report import Repair, Report
from grader.runtime.schemas import Event, Example

if TYPE_CHECKING:
    # Only the grading process needs to import the engine and the kinds.
    from grader.engine.grader import Grader

Result = TypeVar("Result")

HEARTBEAT = b""


class GraderRequest(ABC, Generic[Result]):
    @abstractmethod
    def run(self, grader: "Grader") -> Result:
        """Does the work, in the grading process."""


class StartSandbox(GraderRequest[None]):
    def run(self, grader: "Grader") -> None:
        grader.sandbox.child().close()


@dataclass(frozen=True)
class GradeSubmission(GraderRequest[Report]):
    exercise: Exercise
    files: Files
    seed: int
    prepared: bytes

    def run(self, grader: "Grader") -> Report:
        return grader.load(self.exercise).grade(self.files, self.seed, TimeBudget(), self.prepared)


@dataclass(frozen=True)
class PrepareCases(GraderRequest[tuple[bytes, float]]):
    exercise: Exercise
    seed: int

    def run(self, grader: "Grader") -> tuple[bytes, float]:
        start = time.process_time()
        return grader.load(self.exercise).prepare_cases(self.seed), time.process_time() - start


@dataclass(frozen=True)
class InspectSubmission(GraderRequest[Report]):
    exercise: Exercise
    files: Files
    seed: int

    def run(self, grader: "Grader") -> Report:
        return grader.load(self.exercise).inspect(self.files, self.seed)


@dataclass(frozen=True)
class ListExamples(GraderRequest[list[Example]]):
    exercise: Exercise

    def run(self, grader: "Grader") -> list[Example]:
        return grader.load(self.exercise).examples()


@dataclass(frozen=True)
class TryExamples(GraderRequest[Report]):
    exercise: Exercise
    files: Files

    def run(self, grader: "Grader") -> Report:
        return grader.load(self.exercise).try_examples(self.files, TimeBudget())


@dataclass(frozen=True)
class CheckQuestion(GraderRequest[Report]):
    exercise: Exercise
    files: Files
    question: str

    def run(self, grader: "Grader") -> Report:
        return grader.load(self.exercise).check_question(self.files, self.question)


@dataclass(frozen=True)
class FindRepair(GraderRequest[Repair]):
    exercise: Exercise
    files: Files
    passing: Sequence[Files]
    seconds: float

    def run(self, grader: "Grader") -> Repair:
        # Imported late, since most grading processes never search.
        from grader.repair.find_repair import find_repair

        loaded = grader.load(self.exercise)
        return find_repair(self.exercise, loaded, self.files, self.passing, self.seconds)


@dataclass(frozen=True)
class VerifyExercise(GraderRequest[list[ExerciseError]]):
    exercise: Exercise
    seeds: int
    mutants: bool

    def run(self, grader: "Grader") -> list[ExerciseError]:
        return grader.load(self.exercise).verify(self.seeds, self.mutants)


@dataclass(frozen=True)
class RunCellJob(GraderRequest[list[list[Event]]]):
    job: CellJob

    def run(self, grader: "Grader") -> list[list[Event]]:
        return run_cells(grader.sandbox, self.job)


@dataclass(frozen=True)
class SendExercise:
    """Asks for an exercise that the request names only by its digest."""

    digest: str


@dataclass(frozen=True)
class EnterTier:
    """Asks whether the request may go on in a later tier."""

    tier: int


class ShouldPause:
    """Asks whether code that has left tier 0 should pause now."""


class WaitToResume:
    """Says that the code is paused. The answer comes when it may go on."""


@dataclass(frozen=True)
class Completed(Generic[Result]):
    result: Result
    seconds: float
    """How long the sandboxed code ran, if the request had a tier."""


@dataclass(frozen=True)
class ExpectedError:
    """The request failed in a known way. The client raises `error`, and keeps the process."""

    error: BaseException


@dataclass(frozen=True)
class UnexpectedError:
    """The grader itself failed. The client ends the process, whose state is now unknown."""

    traceback: str


GraderResponse = Completed[Result] | ExpectedError | UnexpectedError
