"""Implements `PublicCases` for a kind's examples, and for a whole exercise."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress

from grader.engine.source_rules import refuse_if_against_rules
from grader.engine.submission_process import TimeBudget, TimeBudgetInterrupt
from grader.exercise import Exercise, Files
from grader.kinds.interface import PublicCases
from grader.report import Report, Verdict

SLOWDOWN = 5
"""A candidate that takes this many times as long as the solution is taken to loop."""
MIN_SECONDS = 0.1
MAX_LEARNER_SECONDS = 1.5


class ExampleCases:
    """Has a case for each of a kind's examples. It runs all of them, whichever are asked for."""

    def __init__(
        self, exercise: Exercise, run: Callable[[Files, TimeBudget], Report], files: Files
    ) -> None:
        self._exercise, self._run = exercise, run
        self.count = len(run(exercise.solution_files, TimeBudget())["checks"])
        # The first run has also started the sandbox, so time a second one.
        started = time.monotonic()
        run(exercise.solution_files, TimeBudget())
        self._seconds = MIN_SECONDS + SLOWDOWN * (time.monotonic() - started)
        # The learner's method may be far slower than the solution's, and still quick enough.
        started = time.monotonic()
        with suppress(TimeBudgetInterrupt):
            run(exercise.complete(files), TimeBudget(max(self._seconds, MAX_LEARNER_SECONDS)))
            self._seconds = max(self._seconds, 2 * (time.monotonic() - started))
        self._last: tuple[Files, list[Verdict]] = {}, []

    def screen(self, files: Files, numbers: Sequence[int]) -> list[Verdict]:
        if files != self._last[0]:
            try:
                report = self._run(self._exercise.complete(files), TimeBudget(self._seconds))
                self._last = files, [check["verdict"] for check in report["checks"]]
            except TimeBudgetInterrupt:
                self._last = files, []
        verdicts = self._last[1]
        return [verdicts[number] if verdicts else "crashed" for number in numbers]

    def lines_run(self, files: Files, numbers: Sequence[int]) -> None:
        return None

    def confirm(self, files: Files) -> bool:
        return all(verdict == "passed" for verdict in self.screen(files, range(self.count)))

    def close(self) -> None:
        pass


class JoinedCases:
    """The cases of all of an exercise's kinds. To be confirmed, code must also obey its rules."""

    def __init__(self, exercise: Exercise, parts: Sequence[PublicCases]) -> None:
        self._exercise, self._parts = exercise, parts

    @property
    def count(self) -> int:
        return sum(part.count for part in self._parts)

    def screen(self, files: Files, numbers: Sequence[int]) -> list[Verdict]:
        verdicts: dict[int, Verdict] = {}
        start = 0
        # Only the first kind's count can grow, so its cases are numbered last.
        for part in reversed(self._parts):
            if own := [x for x in numbers if start <= x < start + part.count]:
                verdicts |= zip(own, part.screen(files, [x - start for x in own]), strict=True)
            start += part.count
        return [verdicts[number] for number in numbers]

    def lines_run(self, files: Files, numbers: Sequence[int]) -> set[tuple[str, int]] | None:
        return self._parts[0].lines_run(files, numbers) if len(self._parts) == 1 else None

    def confirm(self, files: Files) -> bool:
        refusal = refuse_if_against_rules(self._exercise, self._exercise.complete(files))
        return not refusal and all(part.confirm(files) for part in self._parts)

    def close(self) -> None:
        for part in self._parts:
            part.close()
