"""Prepares one submission's hidden cases, where possible while the sandbox is busy."""

from collections.abc import Iterator

from grader.api.checks import CheckDefinition
from grader.api.rng import CaseId
from grader.kinds.checks.suite import Reference, Suite


class HiddenCases:
    def __init__(self, suite: Suite, seed: int) -> None:
        self._suite, self._seed = suite, seed
        self._ready: dict[CaseId, Reference] = {}
        # A timed check's cases are large, and making them could disturb its timing.
        self._upcoming = {
            case: check for check in suite.checks if not check.slowdown for case in self._ids(check)
        }

    def prepare_next(self) -> None:
        if self._upcoming:
            case = next(iter(self._upcoming))
            self._ready[case] = self._suite.run_solution(self._upcoming.pop(case), case)

    def of(self, check: CheckDefinition) -> Iterator[Reference]:
        """Yields a check's cases. Ask for the checks in order."""
        # An earlier check that failed has left cases that will never be used.
        later = self._suite.checks[self._suite.checks.index(check) :]
        self._upcoming = {case: owner for case, owner in self._upcoming.items() if owner in later}
        for case in self._ids(check):
            self._upcoming.pop(case, None)
            ready = self._ready.pop(case, None)
            yield ready or self._suite.run_solution(check, case)

    def _ids(self, check: CheckDefinition) -> list[CaseId]:
        return [CaseId(self._seed, check.name, number) for number in range(check.cases)]
